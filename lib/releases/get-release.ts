import type { Viewer } from "@/lib/accounts/actor";
import { requireReader } from "@/lib/accounts/tracker";
import { findRelease, type Release } from "@/lib/catalog/rocm-releases";
import { rocmKeyRange } from "@/lib/catalog/rocm-versions";
import { db } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import { Refusal } from "@/lib/errors";
import type { IssueLink } from "@/lib/issues/issue-link";
import { visibleIssues } from "@/lib/issues/visibility";
import { isFailureOfIssue } from "@/lib/search/sighting-terms";

const ISSUES_PER_TARGET = 20;

/** Duplicates count through their originals, and an invalid report is no bug of the release. */
const IS_BUG = Prisma.sql`coalesce(i.state_reason, '') NOT IN ('duplicate', 'invalid')`;
/** The same as a search. */
export const BUGS_QUERY = "-reason:duplicate,invalid";

export interface TargetGroup {
  target: string | null;
  total: number;
  /** The first few: open before closed, then the newest. */
  issues: (IssueLink & { fixedInRocm: string | null })[];
}

export interface ReleasePage {
  version: string;
  release: Release | null;
  broken: TargetGroup[];
  fixed: TargetGroup[];
}

/** `from` joins the issue `i` to its failing sightings `s`. */
function groupByTarget(viewer: Viewer, from: Prisma.Sql, condition: Prisma.Sql): Promise<TargetGroup[]> {
  return db().$queryRaw<TargetGroup[]>`
    WITH seen AS (
      SELECT s.target, i.number, i.state, count(s.target) OVER (PARTITION BY i.number) AS named
      FROM ${from} WHERE ${condition} AND ${IS_BUG} AND ${visibleIssues(viewer)}
      GROUP BY s.target, i.number
    ), pairs AS (
      SELECT target, number, row_number() OVER (PARTITION BY target ORDER BY state, number DESC) AS place
      FROM seen WHERE target IS NOT NULL OR named = 0
    )
    SELECT p.target, count(*)::int AS total,
      json_agg((
        SELECT to_json(i) FROM (
          SELECT number, title, state_reason AS "stateReason", fixed_in_rocm AS "fixedInRocm" FROM issues WHERE number = p.number
        ) i
      ) ORDER BY p.place) FILTER (WHERE p.place <= ${ISSUES_PER_TARGET}) AS issues
    FROM pairs p GROUP BY p.target ORDER BY p.target IS NULL, total DESC, p.target`;
}

/** A version such as 6.2 stands for all of its point releases. */
export async function getRelease(viewer: Viewer, version: string): Promise<ReleasePage> {
  await requireReader(viewer);
  const range = /^\d/.test(version) ? rocmKeyRange(version) : null;
  if (!range) throw new Refusal("not-found", `"${version}" is not a ROCm version.`);
  const [broken, fixed] = await Promise.all([
    groupByTarget(
      viewer,
      Prisma.sql`issues i JOIN sightings s ON ${isFailureOfIssue(viewer)}`,
      Prisma.sql`s.rocm_key BETWEEN ${range.min} AND ${range.max}`,
    ),
    groupByTarget(
      viewer,
      Prisma.sql`issues i LEFT JOIN sightings s ON ${isFailureOfIssue(viewer)} AND s.target IS NOT NULL`,
      Prisma.sql`i.fixed_in_rocm_key BETWEEN ${range.min} AND ${range.max}`,
    ),
  ]);
  return { version, release: findRelease(version), broken, fixed };
}

export interface ReleaseSummary {
  version: string;
  release: Release | null;
  broken: number;
  open: number;
  fixed: number;
}

/** The releases that any visible issue fails on or is fixed in, the highest number first. */
export async function listReleases(viewer: Viewer): Promise<ReleaseSummary[]> {
  await requireReader(viewer);
  const rows = await db().$queryRaw<({ key: number } & Pick<ReleaseSummary, "broken" | "open" | "fixed">)[]>`
    SELECT key, coalesce(broken, 0)::int AS broken, coalesce(open, 0)::int AS open, coalesce(fixed, 0)::int AS fixed
    FROM (
      SELECT s.rocm_key AS key, count(DISTINCT i.number) AS broken, count(DISTINCT i.number) FILTER (WHERE i.state = 'open') AS open
      FROM issues i JOIN sightings s ON ${isFailureOfIssue(viewer)}
      WHERE s.rocm_key IS NOT NULL AND ${IS_BUG} AND ${visibleIssues(viewer)} GROUP BY 1
    ) failures FULL JOIN (
      SELECT i.fixed_in_rocm_key AS key, count(*) AS fixed FROM issues i
      WHERE i.fixed_in_rocm_key IS NOT NULL AND ${IS_BUG} AND ${visibleIssues(viewer)} GROUP BY 1
    ) fixes USING (key) ORDER BY key DESC`;
  return rows.map(({ key, ...counts }) => {
    const version = [key / 1_000_000, (key / 1000) % 1000, key % 1000].map(Math.floor).join(".");
    return { version, release: findRelease(version), ...counts };
  });
}
