import { demangle } from "@/lib/analysis/demangle";
import type { Transaction } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import type { SearchField } from "@/lib/db/generated/enums";
import { type Write, writeTogether } from "@/lib/db/write-together";
import type { CombinedFacts } from "@/lib/facts/combine-facts";
import { isSymbol, lexemeOf, partsOf, wordsOf } from "./words";

export type FieldTexts = Partial<Record<SearchField, string>>;

/** Rows overlap by this many words, so that a phrase is found across the cut. */
export const MAX_PHRASE_WORDS = 32;

// A tsvector keeps 256 positions of one lexeme, 16,383 in all and 1 MB, and drops the rest silently.
const MAX_REPEATS = 255;
const MAX_POSITIONS = 8000;

/** One entry for each word, holding the lexemes that stand at its position. */
function toVectors(words: string[][]): string[] {
  const vectors: string[] = [];
  for (let start = 0; start < words.length; ) {
    const positions = new Map<string, number[]>();
    let [end, count, repeats] = [start, 0, 0];
    // A row always passes its overlap, or a run of giant symbols would never end.
    while (
      end < words.length &&
      ((count < MAX_POSITIONS && repeats < MAX_REPEATS) || end - start < 2 * MAX_PHRASE_WORDS)
    ) {
      for (const lexeme of words[end] ?? []) {
        const list = positions.get(lexeme) ?? [];
        positions.set(lexeme, list);
        repeats = Math.max(repeats, list.push(end - start + 1));
        count++;
      }
      end++;
    }
    vectors.push([...positions].map(([lexeme, list]) => `'${lexeme}':${list.join(",")}`).join(" "));
    start = end < words.length ? end - MAX_PHRASE_WORDS : end;
  }
  return vectors;
}

export interface SearchRows {
  vectors: { field: string; vector: string }[];
  /** By lexeme. */
  symbols: Map<string, string>;
}

export interface PlacedSearchRows extends SearchRows {
  issueNumber: number;
  commentId: number | null;
}

interface IndexedWord {
  lexemes: string[];
  symbol: string | null;
}

/** Most words recur from text to text, and stemming them is most of the work. */
const knownWords = new Map<string, IndexedWord>();
const MAX_KNOWN_WORDS = 50_000;
const MAX_KNOWN_LENGTH = 200;

function indexedWord(word: string): IndexedWord {
  const known = knownWords.get(word);
  if (known) return known;
  // A copy, since a slice would keep its whole text in memory.
  const own = Buffer.from(word).toString();
  const lexemes = [...new Set([own, ...partsOf(own)].map(lexemeOf))];
  const indexed = { lexemes, symbol: isSymbol(own) ? own.toLowerCase() : null };
  if (knownWords.size === MAX_KNOWN_WORDS) knownWords.clear();
  if (own.length <= MAX_KNOWN_LENGTH) knownWords.set(own, indexed);
  return indexed;
}

export function searchRows(texts: FieldTexts): SearchRows {
  const symbols = new Map<string, string>();
  function lexemesOf(word: string): string[] {
    const { lexemes, symbol } = indexedWord(word);
    if (symbol !== null) symbols.set(lexemes[0] as string, symbol);
    return lexemes;
  }
  const vectors = Object.entries(texts).flatMap(([field, text]) =>
    toVectors(wordsOf(text).map(lexemesOf)).map((vector) => ({ field, vector })),
  );
  return { vectors, symbols };
}

export function searchWrites(texts: PlacedSearchRows[]): Write[] {
  const rows = texts.flatMap(({ issueNumber, commentId, vectors }) =>
    vectors.map(({ field, vector }) => ({ issue: issueNumber, comment: commentId, field, vector })),
  );
  if (rows.length === 0) return [];
  const symbols = new Map(texts.flatMap((text) => [...text.symbols]));
  return [
    // Symbols go in sorted, so that two writers cannot wait for each other's.
    Prisma.sql`
      INSERT INTO symbols (lexeme, text)
      SELECT * FROM unnest(${[...symbols.keys()]}::text[], ${[...symbols.values()]}::text[]) ORDER BY 1
      ON CONFLICT DO NOTHING`,
    Prisma.sql`
      INSERT INTO search_texts (issue_number, comment_id, field, words)
      SELECT issue, comment, field, vector::tsvector
      FROM jsonb_to_recordset(${JSON.stringify(rows)}::jsonb) AS t (issue int, comment int, field search_field, vector text)`,
  ];
}

/** Makes the texts searchable. The caller has deleted the rows that they replace. */
export function indexTexts(
  tx: Transaction,
  issueNumber: number,
  texts: FieldTexts,
  commentId: number | null = null,
): Promise<void> {
  return writeTogether(tx, searchWrites([{ issueNumber, commentId, ...searchRows(texts) }]));
}

export function factTexts({ facts, crashes }: CombinedFacts): FieldTexts {
  const lines = (texts: (string | null)[]): string => [...new Set(texts)].join("\n");
  const functions = [facts, ...crashes].flatMap(({ function: name }) => (name ? [name, demangle(name)] : []));
  const frames = crashes.flatMap((crash) => crash.frames).filter((frame) => frame.role !== "noise");
  return {
    message: lines([facts, ...crashes].map(({ message }) => message)),
    function: lines(functions),
    frames: lines([facts.topFrame, ...frames.map((frame) => frame.name)]),
  };
}
