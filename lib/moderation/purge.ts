import type { Transaction } from "@/lib/db/client";
import { lexemeOf, wordsOf } from "@/lib/search/words";

/**
 * Runs a deletion within an issue, and then drops what it leaves in the tables that issues share:
 * the symbols and signature names that nothing else holds. `pastTexts` are versions that are no longer indexed.
 */
export async function purging(
  tx: Transaction,
  number: number | null,
  pastTexts: string[],
  remove: () => Promise<unknown>,
): Promise<void> {
  const [held] = await tx.$queryRaw<[{ lexemes: string[]; signatures: string[] }]>`
    SELECT ARRAY(SELECT DISTINCT unnest(tsvector_to_array(words)) FROM search_texts WHERE issue_number = ${number}) AS lexemes,
      ARRAY(SELECT signature_id FROM issue_signatures WHERE issue_number = ${number}) AS signatures`;
  await remove();
  const lexemes = [...new Set([...held.lexemes, ...pastTexts.flatMap(wordsOf).map(lexemeOf)])];
  await tx.$executeRaw`
    WITH candidates AS MATERIALIZED (
      SELECT lexeme FROM symbols WHERE lexeme IN (
        SELECT unnest(${lexemes}::text[])
        EXCEPT SELECT unnest(tsvector_to_array(words)) FROM search_texts WHERE issue_number = ${number})
    )
    DELETE FROM symbols s USING candidates c
    WHERE s.lexeme = c.lexeme AND (SELECT count(*) FROM search_texts WHERE words @@ quote_literal(c.lexeme)::tsquery) = 0`;
  await tx.signature.deleteMany({ where: { id: { in: held.signatures }, issues: { none: {} } } });
}

export async function revisionTexts(
  tx: Transaction,
  where: { issueNumber: number; commentId?: number },
): Promise<string[]> {
  return (await tx.revision.findMany({ where, select: { body: true } })).map(({ body }) => body);
}
