import { analyze } from "@/lib/analysis/analyze";
import type { FileContents } from "@/lib/attachments/file-contents";
import type { Transaction } from "@/lib/db/client";
import { factsOf } from "@/lib/facts/readings";
import { factTexts } from "@/lib/search/index-texts";
import { lexemeOf, wordsOf } from "@/lib/search/words";

/** What was searchable once: earlier versions, titles and facts, hidden comments, and the facts of these and of private files. */
async function pastTexts(tx: Transaction, number: number): Promise<string[]> {
  const rows = await tx.$queryRaw<{ body: string }[]>`
    SELECT body FROM revisions WHERE issue_number = ${number}
    UNION SELECT body FROM comments WHERE issue_number = ${number} AND hidden
    UNION SELECT change->>'from' FROM events
      WHERE issue_number = ${number} AND change->>'type' IN ('renamed', 'corrected') AND change->>'from' IS NOT NULL`;
  const attachments = await tx.attachment.findMany({
    where: { issueNumber: number, private: true },
    select: { contents: true },
  });
  const texts = rows.map(({ body }) => body);
  const files = attachments.flatMap(({ contents }) => (contents as FileContents | null)?.files ?? []);
  const analyses = [...texts.map((text) => analyze(text)), ...files.map(({ analysis }) => analysis)];
  return texts.concat(analyses.flatMap((analysis) => Object.values(factTexts(factsOf(analysis)))));
}

/**
 * Runs a deletion within an issue, and then drops what it leaves in the tables that issues share:
 * the symbols and signature names that nothing else holds. A draft, which has no number, leaves none.
 */
export async function purging(tx: Transaction, number: number | null, remove: () => Promise<unknown>): Promise<void> {
  if (number === null) {
    await remove();
    return;
  }
  const [{ held }] = await tx.$queryRaw<[{ held: string[] }]>`
    SELECT ARRAY(SELECT DISTINCT unnest(tsvector_to_array(words)) FROM search_texts WHERE issue_number = ${number}) AS held`;
  const past = await pastTexts(tx, number);
  await remove();
  const lexemes = [...new Set([...held, ...past.flatMap(wordsOf).map(lexemeOf)])];
  await tx.$executeRaw`
    WITH candidates AS MATERIALIZED (
      SELECT lexeme FROM symbols WHERE lexeme IN (
        SELECT unnest(${lexemes}::text[])
        EXCEPT SELECT unnest(tsvector_to_array(words)) FROM search_texts WHERE issue_number = ${number})
    )
    DELETE FROM symbols s USING candidates c
    WHERE s.lexeme = c.lexeme AND (SELECT count(*) FROM search_texts WHERE words @@ quote_literal(c.lexeme)::tsquery) = 0`;
  // Nothing records which issue once held a signature, so all that are unused go.
  await tx.signature.deleteMany({ where: { issues: { none: {} } } });
}
