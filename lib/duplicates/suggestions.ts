import type { Viewer } from "@/lib/accounts/actor";
import { db } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import type { CombinedFacts } from "@/lib/facts/combine-facts";
import { resolutionColumns } from "@/lib/issues/issue-columns";
import { visibleIssues } from "@/lib/issues/visibility";
import { type Compiler, type FixStatus, fixStatus } from "@/lib/regressions/fix-status";
import { distinctFrom } from "./distinct-pairs";
import { failsAlike } from "./fails-alike";
import { findDraftMatches, findIssueMatches } from "./find-matches";
import type { Match } from "./match-profile";

/** A match as a person needs it: the issue where the bug is tracked, and what its fix means for them. */
export interface Suggestion extends Match {
  confidential: boolean;
  /** Only for the same crash, or a close match. */
  fix: FixStatus | null;
}

type Original = Pick<
  Suggestion,
  "number" | "title" | "state" | "stateReason" | "duplicateOf" | "fixedIn" | "confidential"
>;

/** The end of each issue's chain of originals, as far as the viewer can follow it. */
async function findOriginals(viewer: Viewer, numbers: number[], allowed: Prisma.Sql): Promise<Map<number, Original>> {
  if (numbers.length === 0) return new Map();
  const rows = await db().$queryRaw<({ start: number } & Original)[]>`
    WITH RECURSIVE chain (start, number, next, depth) AS (
      SELECT number, number, duplicate_of, 0 FROM issues WHERE number = ANY(${numbers}::int[])
      UNION ALL
      SELECT c.start, i.number, i.duplicate_of, c.depth + 1 FROM chain c,
        LATERAL (SELECT * FROM issues i WHERE i.number = c.next AND ${visibleIssues(viewer)} OFFSET 0) i
    )
    SELECT ends.start, i.number, i.title, i.state::text, i.state_reason AS "stateReason", i.confidential, ${resolutionColumns(viewer)}
    FROM (SELECT DISTINCT ON (start) start, number FROM chain ORDER BY start, depth DESC) ends,
      LATERAL (SELECT * FROM issues i WHERE i.number = ends.number AND ${allowed} OFFSET 0) i`;
  return new Map(rows.map(({ start, ...original }) => [start, original]));
}

async function suggest(
  viewer: Viewer,
  matches: Match[],
  compiler: Compiler,
  allowed = Prisma.sql`TRUE`,
): Promise<Suggestion[]> {
  const originals = await findOriginals(
    viewer,
    matches.map(({ number }) => number),
    allowed,
  );
  const suggestions = new Map<number, Suggestion>();
  for (const { number, match, isClose, reasons } of matches) {
    const original = originals.get(number);
    // Matches come best first, so the first that leads to an original speaks for it.
    if (!original || suggestions.has(original.number)) continue;
    suggestions.set(original.number, {
      ...original,
      match,
      isClose,
      reasons: original.number === number ? reasons : [...reasons, `Through its duplicate #${number}`],
      fix: original.fixedIn && failsAlike({ match, isClose }) ? fixStatus(compiler, original.fixedIn) : null,
    });
  }
  return [...suggestions.values()];
}

export async function suggestForDraft(viewer: Viewer, text: string, combined: CombinedFacts): Promise<Suggestion[]> {
  return suggest(viewer, await findDraftMatches(viewer, text, combined), combined.facts);
}

/** Leaves out what has been decided: the issue's duplicates, its original, and what was called another bug. */
export async function suggestForIssue(viewer: Viewer, number: number): Promise<Suggestion[]> {
  const undecided = Prisma.sql`i.number <> ${number} AND i.duplicate_of IS DISTINCT FROM ${number} AND i.number NOT IN (
    ${distinctFrom(number)} UNION ALL SELECT duplicate_of FROM issues WHERE number = ${number} AND duplicate_of IS NOT NULL)`;
  const matches = await findIssueMatches(viewer, number, undecided);
  const compiler = await db().issue.findUniqueOrThrow({
    where: { number },
    select: { rocmVersion: true, llvmMajor: true },
  });
  return suggest(viewer, matches, compiler, undecided);
}
