import type { Span } from "@/lib/analysis/types";
import { term } from "@/lib/search/edit-query";
import type { KnownValue } from "@/lib/search/known-values";
import { TERM_HELP, TERM_KEYS } from "@/lib/search/term-help";

export interface Completion {
  /** What goes in place of `span`. */
  insert: string;
  span: Span;
  name: string;
  note?: string;
}

/** What is being typed at the caret: the start of a term's name, or with `key` the start of its value. */
export interface Typing {
  key: string | null;
  text: string;
  span: Span;
}

const SHOWN = 8;

export function typingAt(query: string, caret: number): Typing | null {
  const before = query.slice(0, caret);
  if (/^[^\s)]/.test(query.slice(caret)) || before.length > 1000) return null;
  const value = /(?:^|[\s(-])([a-z-]+):(?:(?:"[^"]*"|[^\s",]+),)*(?:[<>]=?|[\d.]+\.\.)?("[^"]*|[^\s",:]*)$/i.exec(
    before,
  );
  const [typed, key] = value
    ? [value[2] ?? "", value[1]?.toLowerCase().replace(/^-/, "") ?? null]
    : [/(?:^|[\s(])-?([a-z-]*)$/i.exec(before)?.[1], null];
  // Inside a quoted phrase, words are text.
  const isInPhrase = before.slice(0, caret - (typed?.length ?? 0)).split('"').length % 2 === 0;
  if (typed === undefined || isInPhrase) return null;
  return { key, text: typed.replace(/^"/, "").toLowerCase(), span: { start: caret - typed.length, end: caret } };
}

/** `values` are those of the term being typed. */
export function completionsFor({ key, text, span }: Typing, values: KnownValue[]): Completion[] {
  if (key === null) {
    return TERM_KEYS.filter((name) => name.startsWith(text))
      .slice(0, SHOWN)
      .map((name) => ({ insert: `${name}:`, span, name: `${name}:`, note: TERM_HELP[name] }));
  }
  const starts = ({ value }: KnownValue): number => Number(value.toLowerCase().startsWith(text));
  return values
    .filter(({ value, note = "" }) => value.toLowerCase() !== text && `${value} ${note}`.toLowerCase().includes(text))
    .sort((a, b) => starts(b) - starts(a))
    .slice(0, SHOWN)
    .map(({ value, note }) => ({ insert: `${term(key, value).slice(key.length + 1)} `, span, name: value, note }));
}
