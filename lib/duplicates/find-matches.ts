import type { Viewer } from "@/lib/accounts/actor";
import { requireReader } from "@/lib/accounts/tracker";
import type { SignedCrash } from "@/lib/analysis/signature/sign-crash";
import { db } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import type { CombinedFacts } from "@/lib/facts/combine-facts";
import { noSuchIssue, visibleIssues } from "@/lib/issues/visibility";
import { LIMITS } from "@/lib/limits";
import { idSchema, parseInput } from "@/lib/parse-input";
import { type Match, matchProfile } from "./match-profile";
import { buildProfile } from "./profile";

interface StoredProfile {
  keys: number[] | null;
  weights: number[] | null;
  words: string[] | null;
  crashes: SignedCrash[] | null;
}

const ANY_ISSUE = Prisma.sql`TRUE`;

/**
 * The issues like a pasted report or log, best first. Its first line counts as its title.
 * It stores nothing, so the facts may come from the viewer's private files.
 */
export async function findDraftMatches(viewer: Viewer, text: string, combined: CombinedFacts): Promise<Match[]> {
  await requireReader(viewer);
  const [title = ""] = text.trimStart().slice(0, LIMITS.titleLength).split("\n");
  return matchProfile(viewer, buildProfile(title, text, combined), ANY_ISSUE);
}

/** The other issues like a stored one. `condition` is on the other issue, `i`. */
export async function findIssueMatches(
  viewer: Viewer,
  number: number,
  condition: Prisma.Sql = ANY_ISSUE,
): Promise<Match[]> {
  await requireReader(viewer);
  const [stored] = await db().$queryRaw<StoredProfile[]>`
    SELECT p.keys, p.weights, p.words, p.crashes FROM issues i LEFT JOIN match_profiles p ON p.issue_number = i.number
    WHERE i.number = ${parseInput(idSchema, number)} AND ${visibleIssues(viewer)}`;
  if (!stored) throw noSuchIssue(number);
  const { keys, weights, words, crashes } = stored;
  if (!keys || !weights || !words || !crashes) return [];
  const terms = keys.map((key, index) => ({ key, weight: weights[index] ?? 0, word: words[index] ?? "" }));
  return matchProfile(viewer, { terms, crashes }, Prisma.sql`i.number <> ${number} AND (${condition})`);
}
