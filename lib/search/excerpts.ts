import { db } from "@/lib/db/client";
import { PREPARED } from "@/lib/db/prepared";
import { visibleText } from "@/lib/markdown/visible-text";
import { lexemeOf, wordsOf } from "./words";

/** Text cut at its hits: the parts at odd places are the hits. */
export type Highlighted = string[];

export interface Excerpt {
  /** Null for the report. */
  commentId: number | null;
  parts: Highlighted;
}

const BEFORE = 50;
const LENGTH = 220;

/** What all forms of a word start with: "crash" for "crashes". */
function rootOf(word: string): string {
  const [lower, lexeme] = [word.toLowerCase(), lexemeOf(word)];
  if (!/^[a-z]+$/.test(lower) || lexeme[0] !== lower[0]) return lower.replaceAll(".", "\\.");
  let length = 1;
  while (length < lexeme.length && lexeme[length] === lower[length]) length++;
  return `${lower.slice(0, length)}(?:${lower.slice(length)}|ing|e[ds]|s)?`;
}

/** Reads the same to Postgres and to JavaScript. Null when there is nothing to look for. */
export function hitPattern(texts: string[]): string | null {
  const phrases = texts.map((text) =>
    wordsOf(text)
      .slice(0, 8)
      .map((word) => rootOf(word.slice(0, 100)))
      .join("[^a-z0-9]{0,8}"),
  );
  return phrases.filter(Boolean).join("|") || null;
}

export function highlight(text: string, pattern: string): Highlighted {
  return text.split(new RegExp(`(${pattern})`, "i"));
}

/** The first place in each issue's report or comments that holds a hit. The issues are known to be visible. */
export async function findExcerpts(numbers: number[], pattern: string): Promise<Map<number, Excerpt>> {
  const rows = await db().$queryRaw<
    { number: number; commentId: number | null; text: string; isCut: boolean }[]
  >`${PREPARED}
    SELECT number, hit.id AS "commentId", substr(hit.body, greatest(1, hit.place - ${BEFORE}::int), ${LENGTH}::int) AS text,
      hit.place > ${BEFORE + 1}::int AS "isCut"
    FROM unnest(${numbers}::int[]) AS number, LATERAL (
      SELECT * FROM (
        SELECT NULL::int AS id, body, regexp_instr(body, ${pattern}, 1, 1, 0, 'i') AS place FROM reports WHERE issue_number = number
        UNION ALL
        (SELECT id, body, regexp_instr(body, ${pattern}, 1, 1, 0, 'i') FROM comments WHERE issue_number = number AND NOT hidden ORDER BY id)
        OFFSET 0
      ) posts WHERE place > 0 LIMIT 1
    ) hit`;
  return new Map(
    rows.map(({ number, commentId, text, isCut }) => {
      const line = visibleText(text).replace(/(?:```\w*|\s)+/g, " ");
      return [number, { commentId, parts: highlight(isCut ? `…${line}` : line, pattern) }];
    }),
  );
}
