import type { Span } from "@/lib/analysis/types";

export interface Value {
  text: string;
  span: Span;
}

export type Token = { span: Span } & (
  | { type: "(" | ")" | "-" | "OR" | "AND" | "open-quote" }
  | { type: "text"; text: string; quoted: boolean }
  | { type: "term"; key: string; values: Value[] }
);

// Word processors and phones turn straight quotes into curly ones.
// A backslash can be read in one way only, or a run of them after an open quote would take exponential time.
export const QUOTED = String.raw`["“](?:\\[^“”]|[^"“”\\])*\\?["”]`;
// Parentheses that open inside a word belong to it, as in main(int).
const WORD = String.raw`[^\s()"“”](?:[^\s()"“”]|\([^()"“”]*\))*`;
const VALUE = new RegExp(String.raw`${QUOTED}|[^\s(),"“”]+`, "g");
const TERM = String.raw`(?<key>[a-z][a-z-]*):(?![:/\\])(?<values>(?:${QUOTED}|[^\s()"“”])*)`;
const TOKEN = new RegExp(
  String.raw`(?<mark>[()]|-(?=[^\s-]))|${TERM}|(?<quoted>${QUOTED})|(?<word>${WORD})|["“”]`,
  "gi",
);

function unquote(text: string): string {
  return /^["“]/.test(text) ? text.slice(1, -1).replace(/\\(["\\])/g, "$1") : text;
}

/** Splits a query without judging it, so that the page can also edit a faulty one. */
export function tokenize(query: string): Token[] {
  return [...query.matchAll(TOKEN)].map((match): Token => {
    const span = { start: match.index, end: match.index + match[0].length };
    const { mark, key, values = "", quoted, word } = match.groups ?? {};
    if (mark) return { type: mark as "(" | ")" | "-", span };
    if (quoted) return { type: "text", text: unquote(quoted), quoted: true, span };
    if (word === "OR" || word === "AND") return { type: word, span };
    if (word) return { type: "text", text: word, quoted: false, span };
    if (!key) return { type: "open-quote", span };
    const offset = span.end - values.length;
    return {
      type: "term",
      key: key.toLowerCase(),
      values: [...values.matchAll(VALUE)].map(({ 0: text, index }) => ({
        text: unquote(text),
        span: { start: offset + index, end: offset + index + text.length },
      })),
      span,
    };
  });
}
