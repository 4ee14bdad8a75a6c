import type { Span } from "@/lib/analysis/types";
import { type Token, tokenize } from "./query-tokens";

export function searchUrl(query: string, page = "/issues"): string {
  return `${page}?${new URLSearchParams({ q: query })}`;
}

export function quote(text: string): string {
  return `"${text.replace(/[“”]/g, '"').replace(/["\\]/g, "\\$&")}"`;
}

export function term(key: string, value: string | number): string {
  const text = String(value);
  return `${key}:${/^[^\s(),"“”:/\\][^\s(),"“”]*$/.test(text) ? text : quote(text)}`;
}

export function replaceSpan(query: string, { start, end }: Span, replacement: string): string {
  return query.slice(0, start) + replacement + query.slice(end);
}

type Term = Extract<Token, { type: "term" }>;

/** A list page edits one query for each of its links. */
let latest: { query: string; tokens: Token[] } | undefined;

/** The tokens outside all parentheses, less the negated ones. */
function outerTokens(query: string): Token[] {
  if (latest?.query === query) return latest.tokens;
  let depth = 0;
  const outer = tokenize(query).filter((token, index, tokens) => {
    if (token.type === "(") depth++;
    if (token.type === ")") depth--;
    return depth === 0 && tokens[index - 1]?.type !== "-";
  });
  latest = { query, tokens: outer };
  return outer;
}

/** The terms that every result must meet: the ones that the page's menus show and change. */
export function requiredTerms(query: string): Term[] {
  const tokens = outerTokens(query);
  return tokens.some(({ type }) => type === "OR") ? [] : tokens.filter((token) => token.type === "term");
}

/** An AND goes with the term that it joined. */
function withoutTerm(query: string, { span }: Term): string {
  const [before, after] = [query.slice(0, span.start), query.slice(span.end).trimStart()];
  const joined = /(?<!\S)AND\s+$/;
  return joined.test(before) ? before.replace(joined, "") + after : before + after.replace(/^AND\s+/, "");
}

/** Drops the required terms that `replaces` picks, and narrows the rest by `added`. */
function editQuery(query: string, replaces: (term: Term) => boolean, added: string | null): string {
  const rest = requiredTerms(query).filter(replaces).reduceRight(withoutTerm, query).trim();
  if (added === null) return rest;
  return `${outerTokens(rest).some(({ type }) => type === "OR") ? `(${rest})` : rest} ${added}`.trim();
}

export function withTerm(query: string, key: string, value: string | null): string {
  return editQuery(query, (known) => known.key === key, value === null ? null : term(key, value));
}

function isTerm(key: string, value: string): (known: Term) => boolean {
  return (known) =>
    known.key === key && known.values.length === 1 && known.values[0]?.text.toLowerCase() === value.toLowerCase();
}

export function hasTerm(query: string, key: string, value: string): boolean {
  return requiredTerms(query).some(isTerm(key, value));
}

export function addTerm(query: string, key: string, value: string): string {
  return editQuery(query, isTerm(key, value), term(key, value));
}

export function toggleTerm(query: string, key: string, value: string): string {
  return editQuery(query, isTerm(key, value), hasTerm(query, key, value) ? null : term(key, value));
}

function stateOf({ key, values }: Term): "open" | "closed" | undefined {
  const value = values.length === 1 ? values[0]?.text.toLowerCase() : undefined;
  return (key === "is" || key === "state") && (value === "open" || value === "closed") ? value : undefined;
}

export function stateInQuery(query: string): "open" | "closed" | undefined {
  return requiredTerms(query).map(stateOf).find(Boolean);
}

export function withState(query: string, state: "open" | "closed" | null): string {
  return editQuery(query, (known) => stateOf(known) !== undefined, state && `is:${state}`);
}
