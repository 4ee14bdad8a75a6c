import { Prisma } from "@/lib/db/generated/client";
import type { CompiledQuery } from "./compile-query";
import { lexemeOf, wordsOf } from "./words";

/** Ranking reads an issue's whole index, so older matches than this many follow by number. */
const MAX_RANKED = 1000;

/** How well the issue `i` matches these texts, as a whole number: by how often and where their words stand. */
export function relevance({ texts, where }: CompiledQuery): Prisma.Sql {
  const lexemes = texts.flatMap(wordsOf).map((word) => `'${lexemeOf(word)}'`);
  if (lexemes.length === 0) return Prisma.sql`0::int`;
  // The best row of each field counts, so that a long thread does not win by its length.
  return Prisma.sql`coalesce(CASE WHEN i.number >= (
    SELECT min(number) FROM (SELECT i.number FROM issues i WHERE ${where} ORDER BY i.number DESC LIMIT ${MAX_RANKED}) newest
  ) THEN (
    SELECT (1000 * sum(rank * CASE field WHEN 'title' THEN 8 WHEN 'body' THEN 2 WHEN 'comment' THEN 1 ELSE 3 END))::int
    FROM (
      SELECT field, max(ts_rank(words, ${lexemes.join(" | ")}::tsquery)) AS rank
      FROM search_texts WHERE issue_number = i.number GROUP BY field
    ) ranks) END, 0)`;
}
