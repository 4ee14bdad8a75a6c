import type { Viewer } from "@/lib/accounts/actor";
import { db, type Transaction } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import type { SearchField } from "@/lib/db/generated/enums";
import { PREPARED } from "@/lib/db/prepared";
import { symbolsHolding } from "./find-symbols";
import { MAX_PHRASE_WORDS } from "./index-texts";
import { QueryMistake } from "./query-mistake";
import type { Value } from "./query-tokens";
import { statistics } from "./statistics";
import { lexemeOf, wordsOf } from "./words";

const MAX_LISTED_HITS = 2000;
/** A word in this share of all texts is in nearly every issue. */
const UBIQUITOUS = 0.2;

/** Zero unless the text is one word, and among the most frequent. */
export async function shareOfTexts(text: string): Promise<number> {
  const [word, other] = wordsOf(text);
  return (word && !other && (await statistics()).shares.get(lexemeOf(word))) || 0;
}

/** Postgres would list all that hold such a word, where a look at the few issues in question is quicker. */
export function isTriedOneByOne(share: number, isAlternative: boolean): boolean {
  return share > (isAlternative ? 0 : UBIQUITOUS);
}

/**
 * The planner knows only the most frequent words, and would walk through every issue to find a rare one.
 * So the index is asked first, and a short answer stands in for the condition.
 */
async function fewHolders(matches: Prisma.Sql): Promise<number[] | null> {
  const [{ numbers }] = await db().$queryRaw<[{ numbers: number[] }]>`${PREPARED}
    WITH hits AS MATERIALIZED (SELECT issue_number FROM search_texts t WHERE ${matches})
    SELECT ARRAY(SELECT issue_number FROM hits LIMIT ${MAX_LISTED_HITS + 1}) AS numbers`;
  return numbers.length > MAX_LISTED_HITS ? null : [...new Set(numbers)];
}

/** Issues that hold these words in a row; the first and last may be cut out of longer symbols. `tx` is as for compileQuery. */
export async function textCondition(
  viewer: Viewer,
  { text, span }: Value,
  fields: SearchField[] | null,
  tx?: Transaction,
  isAlternative = false,
): Promise<Prisma.Sql> {
  const words = wordsOf(text);
  if (words.length === 0) throw new QueryMistake("Punctuation and addresses are not indexed.", span);
  const places = await Promise.all(
    words.map(async (word, index) => {
      const isEnd = index === 0 || index === words.length - 1;
      const lexemes = new Set([lexemeOf(word), ...(isEnd ? await symbolsHolding(viewer, word, tx) : [])]);
      return `(${[...lexemes].map((lexeme) => `'${lexeme}'`).join(" | ")})`;
    }),
  );
  const inFields = fields ? Prisma.sql`AND t.field = ANY(${fields}::search_field[])` : Prisma.empty;
  const share = tx ? 0 : await shareOfTexts(text);
  const oneByOne = isTriedOneByOne(share, isAlternative) ? Prisma.sql`OFFSET 0` : Prisma.empty;
  const conditions: Prisma.Sql[] = [];
  for (let start = 0; start < places.length; start += MAX_PHRASE_WORDS) {
    const phrase = Prisma.sql`${places.slice(start, start + MAX_PHRASE_WORDS).join(" <-> ")}::tsquery`;
    // As a subquery the phrase is hidden from the planner, which then keeps to the index.
    const numbers = tx || share > 0 ? null : await fewHolders(Prisma.sql`t.words @@ (SELECT ${phrase}) ${inFields}`);
    conditions.push(
      numbers
        ? Prisma.sql`i.number = ANY(${numbers}::int[])`
        : Prisma.sql`EXISTS (SELECT 1 FROM search_texts t WHERE t.issue_number = i.number AND t.words @@ ${phrase} ${inFields} ${oneByOne})`,
    );
  }
  return Prisma.sql`(${Prisma.join(conditions, " AND ")})`;
}
