import { Prisma } from "@/lib/db/generated/client";
import { lexemeOf, wordsOf } from "./words";

/** How well the issue `i` matches these texts, as a whole number: by how often and where their words stand. */
export function relevance(texts: string[]): Prisma.Sql {
  const lexemes = texts.flatMap(wordsOf).map((word) => `'${lexemeOf(word)}'`);
  if (lexemes.length === 0) return Prisma.sql`0::int`;
  // The best row of each field counts, so that a long thread does not win by its length.
  return Prisma.sql`(
    SELECT (1000 * sum(rank * CASE field WHEN 'title' THEN 8 WHEN 'body' THEN 2 WHEN 'comment' THEN 1 ELSE 3 END))::int
    FROM (
      SELECT field, max(ts_rank(words, ${lexemes.join(" | ")}::tsquery)) AS rank
      FROM search_texts WHERE issue_number = i.number GROUP BY field
    ) ranks)`;
}
