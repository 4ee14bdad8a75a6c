import { db } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import type { CompiledQuery } from "./compile-query";
import { lexemeOf, wordsOf } from "./words";

/** Ranking reads an issue's whole index, so older matches than this many follow by number. */
const MAX_RANKED = 1000;

export interface Relevance {
  /** How well the issue `i` matches, as a whole number: by how often and where the words stand. */
  score: Prisma.Sql;
  /** The lowest number that is ranked, if some matches are not. */
  oldestRanked: number | null;
}

export async function relevance({ texts, where }: CompiledQuery): Promise<Relevance> {
  const lexemes = texts.flatMap(wordsOf).map((word) => `'${lexemeOf(word)}'`);
  if (lexemes.length === 0) return { score: Prisma.sql`0::int`, oldestRanked: null };
  const [oldest] = await db().$queryRaw<{ number: number }[]>`
    SELECT i.number FROM issues i WHERE ${where} ORDER BY i.number DESC OFFSET ${MAX_RANKED - 1} LIMIT 1`;
  // The best row of each field counts, so that a long thread does not win by its length.
  const score = Prisma.sql`coalesce(CASE WHEN i.number >= ${oldest?.number ?? 0} THEN (
    SELECT (1000 * sum(rank * CASE field WHEN 'title' THEN 8 WHEN 'body' THEN 2 WHEN 'comment' THEN 1 ELSE 3 END))::int
    FROM (
      SELECT field, max(ts_rank(words, ${lexemes.join(" | ")}::tsquery)) AS rank
      FROM search_texts WHERE issue_number = i.number GROUP BY field
    ) ranks) END, 0)`;
  return { score, oldestRanked: oldest?.number ?? null };
}
