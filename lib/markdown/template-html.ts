import type { MarkdownIt, StateBlock, StateInline } from "markdown-it";

type CommentSearch = { from: number; end: number };

const COMMENT_END: string = "-->";
const LINE_END: RegExp = /[ \t]{0,80}(?:\n|$)/y;
const LINE_BREAK: RegExp = /<br ?\/?>/iy;

/** The last search for a comment's end, kept so that many unclosed comments cost one scan. */
const commentEnds: WeakMap<StateBlock, CommentSearch> = new WeakMap();

/** Honours `<br>`, and hides the comments that issue templates leave on lines of their own. */
export function templateHtml(md: MarkdownIt): void {
  md.block.ruler.before("table", "comment", skipComment, { alt: ["paragraph", "reference", "blockquote"] });
  md.inline.ruler.push("line_break", readLineBreak);
}

function skipComment(state: StateBlock, startLine: number, endLine: number, silent: boolean): boolean {
  const start: number = (state.bMarks[startLine] ?? 0) + (state.tShift[startLine] ?? 0);
  if (!state.src.startsWith("<!--", start) || (state.sCount[startLine] ?? 0) - state.blkIndent >= 4) return false;
  const end: number = findCommentEnd(state, start);
  if (end > (state.eMarks[endLine - 1] ?? 0)) return false;
  LINE_END.lastIndex = end;
  if (!LINE_END.test(state.src)) return false;
  if (silent) return true;

  let lastLine: number = startLine;
  while ((state.eMarks[lastLine] ?? end) < end) lastLine++;
  state.line = lastLine + 1;
  return true;
}

function findCommentEnd(state: StateBlock, start: number): number {
  const known: CommentSearch | undefined = commentEnds.get(state);
  if (known && known.from <= start && start < known.end) return known.end;
  const index: number = state.src.indexOf(COMMENT_END, start);
  const end: number = index === -1 ? Number.POSITIVE_INFINITY : index + COMMENT_END.length;
  commentEnds.set(state, { from: start, end });
  return end;
}

function readLineBreak(state: StateInline, silent: boolean): boolean {
  LINE_BREAK.lastIndex = state.pos;
  if (!LINE_BREAK.test(state.src) || LINE_BREAK.lastIndex > state.posMax) return false;
  // The newline after a tag at the end of a line is the same break.
  if (!silent && state.src[LINE_BREAK.lastIndex] !== "\n") state.push("hardbreak", "br", 0);
  state.pos = LINE_BREAK.lastIndex;
  return true;
}
