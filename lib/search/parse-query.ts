import { LIMITS } from "@/lib/limits";
import { nearMiss, QueryMistake } from "./query-mistake";
import { type Token, tokenize } from "./query-tokens";
import { wordsOf } from "./words";

export type TermNode = Extract<Token, { type: "term" }>;
export type TextNode = Extract<Token, { type: "text" }>;
export type QueryNode =
  TermNode | TextNode | { type: "and" | "or"; parts: QueryNode[] } | { type: "not"; part: QueryNode };

/** `error: ...` and `note:here` are pasted text, but `taget:gfx942` is a slip. */
function judgeTerm(token: TermNode, query: string, keys: readonly string[]): TermNode | TextNode {
  const { key, values, span } = token;
  if (keys.includes(key)) {
    if (values.length > 0) return token;
    const opensQuote = /["“”]/.test(query[span.end] ?? "");
    if (!opensQuote) throw new QueryMistake(`${key}: needs a value, with no space after the colon.`, span);
  }
  const meant = values.length > 0 && key.length > 3 ? nearMiss(key, keys) : null;
  const keySpan = { start: span.start, end: span.start + key.length + 1 };
  if (meant) throw new QueryMistake(`"${key}:" is not a search term.`, keySpan, `${meant}:`);
  return { type: "text", text: query.slice(span.start, span.end), quoted: false, span };
}

/** Side by side means "and", which binds tighter than OR. `keys` are the terms that exist. */
export function parseQuery(query: string, keys: readonly string[]): QueryNode {
  const whole = { start: 0, end: query.length };
  if (query.length > LIMITS.queryLength) {
    throw new QueryMistake(`A query holds at most ${LIMITS.queryLength} characters.`, whole);
  }
  const typed = tokenize(query).map((token) => (token.type === "term" ? judgeTerm(token, query, keys) : token));
  // Punctuation in a pasted message, such as a lone "=", is not indexed and narrows nothing.
  const isBlank = (token?: Token): boolean => token?.type === "text" && wordsOf(token.text).length === 0;
  const tokens = typed.filter((token, index) => !isBlank(token) && !(token.type === "-" && isBlank(typed[index + 1])));
  if (typed.length > 0 && tokens.length === 0) {
    throw new QueryMistake("There is no word to search for: punctuation and addresses are not indexed.", whole);
  }
  const excess = tokens.filter(({ type }) => type === "term" || type === "text")[LIMITS.queryTerms];
  if (excess)
    throw new QueryMistake(`A query holds at most ${LIMITS.queryTerms} terms. Quote a long message.`, excess.span);
  const excessValue = tokens.flatMap((token) => (token.type === "term" ? token.values : []))[LIMITS.queryValues];
  if (excessValue) throw new QueryMistake(`A query holds at most ${LIMITS.queryValues} values.`, excessValue.span);

  let position = 0;

  function parseOne(depth: number, after?: Token): QueryNode {
    const token = tokens[position++];
    if (token?.type === "term" || token?.type === "text") return token;
    if (token?.type === "-") return { type: "not", part: parseOne(depth, token) };
    if (token?.type === "open-quote") {
      const rest = { start: token.span.start, end: query.length };
      throw new QueryMistake("This quote is never closed.", rest, `"${query.slice(token.span.end).trim()}"`);
    }
    if (token?.type !== "(") {
      const { type, span } = after ?? token ?? { type: "The query", span: whole };
      const problem =
        type === ")" ? "This parenthesis was never opened." : `${type} needs a term ${after ? "after" : "before"} it.`;
      throw new QueryMistake(problem, span);
    }
    if (depth === LIMITS.queryNesting) {
      throw new QueryMistake(`Parentheses nest at most ${LIMITS.queryNesting} deep.`, token.span);
    }
    const inner = parseAny(depth + 1, token);
    if (tokens[position++]?.type !== ")") throw new QueryMistake("This parenthesis is never closed.", token.span);
    return inner;
  }

  function parseAll(depth: number, after?: Token): QueryNode {
    const parts = [parseOne(depth, after)];
    for (let next = tokens[position]; next && next.type !== "OR" && next.type !== ")"; next = tokens[position]) {
      parts.push(parseOne(depth, next.type === "AND" ? tokens[position++] : undefined));
    }
    return join("and", parts);
  }

  function parseAny(depth: number, after?: Token): QueryNode {
    const parts = [parseAll(depth, after)];
    while (tokens[position]?.type === "OR") parts.push(parseAll(depth, tokens[position++]));
    return join("or", parts);
  }

  if (tokens.length === 0) return { type: "and", parts: [] };
  const root = parseAny(0);
  const stray = tokens[position];
  if (stray) throw new QueryMistake("This parenthesis was never opened.", stray.span);
  return root;
}

function join(type: "and" | "or", parts: QueryNode[]): QueryNode {
  if (parts.length === 1) return parts[0] as QueryNode;
  return { type, parts: parts.flatMap((part) => (part.type === type ? part.parts : part)) };
}
