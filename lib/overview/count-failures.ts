import type { Viewer } from "@/lib/accounts/actor";
import { db } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import { visibleIssues } from "@/lib/issues/visibility";
import { term } from "@/lib/search/edit-query";
import { isFailureOfIssue } from "@/lib/search/sighting-terms";
import { mostFirst, type Tally } from "./tally";

export interface TargetTally extends Tally {
  /** By minor release, the highest first. An issue may be in several, or in none. */
  releases: Tally[];
}

interface Row {
  target: string;
  /** Null for the target's total. */
  minor: number | null;
  count: number;
}

export function openOnTarget(target: string): string {
  return `is:open ${term("target", target)}`;
}

/** The open issues of each target, or of one. The target with the most comes first. */
export async function countFailures(viewer: Viewer, only?: string): Promise<TargetTally[]> {
  const rows = await db().$queryRaw<Row[]>`
    WITH failures AS (
      SELECT DISTINCT i.number, s.target, s.rocm_key / 1000 AS minor
      FROM issues i JOIN sightings s ON ${isFailureOfIssue(viewer)}
      WHERE i.state = 'open' AND ${visibleIssues(viewer)}
        AND ${only ? Prisma.sql`s.target = ${only}` : Prisma.sql`s.target IS NOT NULL`}
    )
    SELECT target, minor, count(*)::int AS count FROM failures WHERE minor IS NOT NULL GROUP BY 1, 2
    UNION ALL
    SELECT target, NULL, count(*)::int FROM (SELECT DISTINCT number, target FROM failures) f GROUP BY 1
    ORDER BY minor DESC NULLS FIRST`;

  const targets = new Map<string, TargetTally>();
  for (const { target, minor, count } of rows) {
    const query = openOnTarget(target);
    if (minor === null) {
      targets.set(target, { name: target, count, query, releases: [] });
    } else {
      const name = `${Math.floor(minor / 1000)}.${minor % 1000}`;
      targets.get(target)?.releases.push({ name, count, query: `${query} ${term("rocm", name)}` });
    }
  }
  return [...targets.values()].sort(mostFirst);
}
