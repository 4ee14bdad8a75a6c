import type { MarkdownIt, StateBlock, Token } from "markdown-it";
import { classifyLines, findDumps, type Line, QUOTE_MARKS } from "./find-dumps";

type BlockRule = (state: StateBlock, startLine: number, endLine: number, silent: boolean) => boolean;

const dumpEnds: WeakMap<StateBlock, Uint32Array> = new WeakMap();

/** Renders unfenced machine text verbatim, and lets the keyboard scroll every kind of code block. */
export function dumpBlocks(md: MarkdownIt): void {
  md.block.ruler.before("table", "dump", readDump, { alt: ["paragraph", "reference", "blockquote", "list"] });
  md.block.ruler.before("lheading", "prose_before_dump", readProseBeforeDump);

  const renderBlock = (attributes: string, token: Token | undefined): string =>
    `<pre ${attributes}><code>${md.utils.escapeHtml(token?.content ?? "")}</code></pre>\n`;
  md.renderer.rules.dump = (tokens: Token[], index: number): string =>
    renderBlock('class="dump" tabindex="0"', tokens[index]);
  md.renderer.rules.fence = (tokens: Token[], index: number): string => renderBlock('tabindex="0"', tokens[index]);
  md.renderer.rules.code_block = md.renderer.rules.fence;
}

function readDump(state: StateBlock, startLine: number, endLine: number, silent: boolean): boolean {
  const limit: number = Math.min(dumpEndAt(state, startLine), endLine);
  if (limit <= startLine) return false;
  // A quoted dump is read once the quotation's own rule has taken the marks off.
  if (QUOTE_MARKS.test(state.src.slice(state.bMarks[startLine], state.eMarks[startLine]))) return false;
  if (silent) return true;

  let end: number = startLine + 1;
  for (let line: number = end; line < limit; line++) {
    if (state.isEmpty(line)) continue;
    const leavesListItem: boolean = state.isEmpty(line - 1) && (state.sCount[line] ?? 0) < state.blkIndent;
    if (leavesListItem) break;
    end = line + 1;
  }
  state.push("dump", "pre", 0).content = `${state.getLines(startLine, end, state.blkIndent, false)}\n`;
  state.line = end;
  return true;
}

/**
 * A paragraph takes a deeply indented line, or a row of `=` as its underline, without asking other rules.
 * So one that runs into a dump is parsed with the dump's first line as its limit.
 */
function readProseBeforeDump(state: StateBlock, startLine: number, endLine: number): boolean {
  // Unlike a paragraph's, this chain of rules also stops at a heading's underline.
  const blockStarts: BlockRule[] = state.md.block.ruler.getRules("reference");
  for (let line: number = startLine + 1; line < endLine && !state.isEmpty(line); line++) {
    if (dumpEndAt(state, line) > 0) {
      state.md.block.tokenize(state, startLine, line);
      return true;
    }
    if (blockStarts.some((rule: BlockRule): boolean => rule(state, line, endLine, true))) break;
  }
  return false;
}

/** Where the dump that holds the line ends, or zero. */
function dumpEndAt(state: StateBlock, line: number): number {
  let ends: Uint32Array | undefined = dumpEnds.get(state);
  if (!ends) {
    const lines: Line[] = classifyLines(state.src);
    ends = new Uint32Array(lines.length);
    for (const { start, end } of findDumps(lines)) ends.fill(end, start, end);
    dumpEnds.set(state, ends);
  }
  return ends[line] ?? 0;
}
