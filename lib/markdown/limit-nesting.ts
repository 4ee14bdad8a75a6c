import type { MarkdownIt, StateBlock } from "markdown-it";
import { LIMITS } from "@/lib/limits";

/** Shows as typed what is nested too deeply to parse. */
export function limitNesting(md: MarkdownIt): void {
  md.block.ruler.before("dump", "too_deep", readVerbatim);
}

function readVerbatim(state: StateBlock, startLine: number, endLine: number): boolean {
  if (state.level < LIMITS.markdownNesting) return false;
  let end: number = startLine + 1;
  while (end < endLine && !state.isEmpty(end) && (state.sCount[end] ?? 0) >= state.blkIndent) end++;
  state.push("code_block", "code", 0).content = `${state.getLines(startLine, end, state.blkIndent, false)}\n`;
  state.line = end;
  return true;
}
