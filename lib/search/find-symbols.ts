import { isMaintainer, type Viewer } from "@/lib/accounts/actor";
import { db, type Transaction } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import { visibleIssues } from "@/lib/issues/visibility";
import { statistics } from "./statistics";
import { escapeLike } from "./term-values";

const MIN_FRAGMENT_LENGTH = 4;
/** A fragment of more symbols than this is a common word, and is found where it is a whole part of one. */
const MAX_SYMBOLS = 300;
const TRIGRAMS_ASKED = 5;
/** The index knows no others. */
const TRIGRAM = /(?=([a-z\d]{3}))/g;

/**
 * A LIKE pattern that all holders of the fragment match, made of its rarest trigrams. The index would
 * read the list of every trigram that it is given, and those of "_kernel" name half of all symbols.
 */
export function sparsePattern(fragment: string, sample: string[]): string {
  const trigrams = Array.from(fragment.matchAll(TRIGRAM), ({ index, 1: trigram = "" }) => ({
    index,
    holders: sample.filter((symbol) => symbol.includes(trigram)).length,
  }));
  if (trigrams.length === 0) return `%${escapeLike(fragment)}%`;
  // Among equals, those that do not overlap tell more.
  const rarest = trigrams
    .sort((a, b) => a.holders - b.holders || (a.index % 3) - (b.index % 3))
    .slice(0, TRIGRAMS_ASKED);
  const isKept = (place: number): boolean => rarest.some(({ index }) => place >= index && place < index + 3);
  return `%${fragment.replace(/./gs, (unit, place: number) => (isKept(place) ? unit : "%"))}%`.replace(/%+/g, "%");
}

/** Left to itself, the planner would scan the texts for each symbol, hoping for an early hit. */
function visibleAmong(viewer: Viewer, symbols: Prisma.Sql): Prisma.Sql {
  return Prisma.sql`
    SELECT lexeme FROM (${symbols} OFFSET 0) s WHERE EXISTS (
      WITH t AS MATERIALIZED (SELECT issue_number FROM search_texts WHERE words @@ quote_literal(s.lexeme)::tsquery)
      SELECT FROM t WHERE (SELECT ${visibleIssues(viewer)} FROM issues i WHERE i.number = t.issue_number))`;
}

/** The lexemes of the symbols that hold this word. */
export async function symbolsHolding(viewer: Viewer, word: string, tx?: Transaction): Promise<string[]> {
  if (word.length < MIN_FRAGMENT_LENGTH) return [];
  const fragment = word.toLowerCase();
  const pattern = sparsePattern(fragment, tx ? [] : (await statistics()).symbols);
  const holders = Prisma.sql`SELECT lexeme FROM symbols WHERE text LIKE ${pattern} AND strpos(text, ${fragment}) > 0`;
  const first = (among: Prisma.Sql): Promise<{ lexeme: string }[]> =>
    (tx ?? db()).$queryRaw`${among} LIMIT ${MAX_SYMBOLS + 1}`;
  let symbols = await first(holders);
  // If hidden symbols could tip the count, a reader with enough of their own could spell one out.
  if (symbols.length > MAX_SYMBOLS && !isMaintainer(viewer)) symbols = await first(visibleAmong(viewer, holders));
  return symbols.length > MAX_SYMBOLS ? [] : symbols.map(({ lexeme }) => lexeme);
}
