import { demangle } from "@/lib/analysis/demangle";
import type { Transaction } from "@/lib/db/client";
import type { SearchField } from "@/lib/db/generated/enums";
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

/** Makes the texts searchable. The caller has deleted the rows that they replace. */
export async function indexTexts(
  tx: Transaction,
  issueNumber: number,
  texts: FieldTexts,
  commentId: number | null = null,
): Promise<void> {
  const known = new Map<string, string[]>();
  const symbols = new Map<string, string>();
  function lexemesOf(word: string): string[] {
    let lexemes = known.get(word);
    if (!lexemes) {
      lexemes = [...new Set([word, ...partsOf(word)].map(lexemeOf))];
      known.set(word, lexemes);
      if (isSymbol(word)) symbols.set(lexemeOf(word), word.toLowerCase());
    }
    return lexemes;
  }
  const rows = Object.entries(texts).flatMap(([field, text]) =>
    toVectors(wordsOf(text).map(lexemesOf)).map((vector) => ({ field, vector })),
  );
  if (rows.length === 0) return;
  // Symbols go in sorted, so that two writers cannot wait for each other's.
  await tx.$executeRaw`
    WITH new_symbols AS (
      INSERT INTO symbols (lexeme, text)
      SELECT * FROM unnest(${[...symbols.keys()]}::text[], ${[...symbols.values()]}::text[]) ORDER BY 1
      ON CONFLICT DO NOTHING
    )
    INSERT INTO search_texts (issue_number, comment_id, field, words)
    SELECT ${issueNumber}::int, ${commentId}::int, field::search_field, vector::tsvector
    FROM unnest(${rows.map((row) => row.field)}::text[], ${rows.map((row) => row.vector)}::text[]) AS t (field, vector)`;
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
