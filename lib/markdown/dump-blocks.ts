import type { MarkdownIt, StateBlock, Token } from "markdown-it";
import { classifyLines, findDumps, type Line, QUOTE_MARKS } from "./find-dumps";

/** Both are indexed by line, and hold zero where they do not apply. */
type DumpMap = {
  /** Where the dump that holds the line ends. */
  dumpEnd: Uint32Array;
  /** Where a dump starts that follows the line with no blank line or fence between. */
  touchingDump: Uint32Array;
};

const CODE_INDENT: number = 4;
const dumpMaps: WeakMap<StateBlock, DumpMap> = new WeakMap();

/** Renders unfenced machine text verbatim, and lets the keyboard scroll every kind of code block. */
export function dumpBlocks(md: MarkdownIt): void {
  md.block.ruler.before("table", "dump", readDump, { alt: ["paragraph", "reference", "blockquote", "list"] });
  md.block.ruler.before("lheading", "prose_before_dump", readProseBeforeIndentedDump);

  const renderBlock = (attributes: string, token: Token | undefined): string =>
    `<pre ${attributes}><code>${md.utils.escapeHtml(token?.content ?? "")}</code></pre>\n`;
  md.renderer.rules.dump = (tokens: Token[], index: number): string =>
    renderBlock('class="dump" tabindex="0"', tokens[index]);
  md.renderer.rules.fence = (tokens: Token[], index: number): string => renderBlock('tabindex="0"', tokens[index]);
  md.renderer.rules.code_block = md.renderer.rules.fence;
}

function readDump(state: StateBlock, startLine: number, endLine: number, silent: boolean): boolean {
  const limit: number = Math.min(dumpMapOf(state).dumpEnd[startLine] ?? 0, endLine);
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

/** A paragraph swallows deeply indented lines without asking other rules, so it is told where to stop. */
function readProseBeforeIndentedDump(state: StateBlock, startLine: number, endLine: number): boolean {
  const dumpStart: number = dumpMapOf(state).touchingDump[startLine] ?? 0;
  if (dumpStart === 0 || dumpStart >= endLine) return false;
  if ((state.sCount[dumpStart] ?? 0) - state.blkIndent < CODE_INDENT) return false;
  state.md.block.tokenize(state, startLine, dumpStart);
  return true;
}

function dumpMapOf(state: StateBlock): DumpMap {
  const map: DumpMap = dumpMaps.get(state) ?? mapDumps(state.src);
  dumpMaps.set(state, map);
  return map;
}

function mapDumps(text: string): DumpMap {
  const lines: Line[] = classifyLines(text);
  const map: DumpMap = { dumpEnd: new Uint32Array(lines.length), touchingDump: new Uint32Array(lines.length) };
  for (const { start, end } of findDumps(lines)) {
    map.dumpEnd.fill(end, start, end);
    for (let line: number = start - 1; line >= 0 && map.dumpEnd[line] === 0; line--) {
      if (lines[line]?.kind === "blank" || lines[line]?.kind === "fence") break;
      map.touchingDump[line] = start;
    }
  }
  return map;
}
