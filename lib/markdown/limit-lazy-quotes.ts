import type { MarkdownIt, StateBlock } from "markdown-it";

const MAX_LAZY_LINES: number = 200;
const lazyLinesSeen: WeakMap<StateBlock, number> = new WeakMap();

/**
 * A quotation may run on over lines without `>`. The parser scans all of them before it learns that the quotation
 * ended earlier, which is quadratic when the two kinds of line alternate. Past a budget, such a line ends it.
 */
export function limitLazyQuotes(md: MarkdownIt): void {
  md.block.ruler.push("end_lazy_quote", endsQuote, { alt: ["blockquote"] });
}

function endsQuote(state: StateBlock, _startLine: number, _endLine: number, silent: boolean): boolean {
  if (!silent || state.parentType !== "blockquote") return false;
  const seen: number = (lazyLinesSeen.get(state) ?? 0) + 1;
  lazyLinesSeen.set(state, seen);
  return seen > MAX_LAZY_LINES;
}
