import type { MarkdownIt, StateBlock, StateCore, Token } from "markdown-it";
import { LIMITS } from "@/lib/limits";

const MAX_SUMMARY_LINES: number = 5;

const TAG: RegExp = /(<details(?: open(?:="\w{0,4}")?)? ?>|<\/details>|<\/?summary>)/i;
const TAG_AT_AN_END: RegExp = new RegExp(`^${TAG.source}|</details>$`, "i");
const SUMMARY_START: RegExp = /<summary>/i;
const SUMMARY_END: RegExp = /<\/summary>/i;

/** `<details>` and `<summary>`, rebuilt from tokens so that no typed markup reaches the page. */
export function detailsBlocks(md: MarkdownIt): void {
  md.block.ruler.before("table", "details", readTags, { alt: ["paragraph", "reference", "blockquote"] });
  md.core.ruler.after("block", "balance_details", balanceDetails);
}

function readTags(state: StateBlock, startLine: number, endLine: number, silent: boolean): boolean {
  if ((state.sCount[startLine] ?? 0) - state.blkIndent >= 4) return false;
  const start: number = (state.bMarks[startLine] ?? 0) + (state.tShift[startLine] ?? 0);
  const line: string = state.src.slice(start, state.eMarks[startLine]).trimEnd();
  if (!TAG_AT_AN_END.test(line)) return false;
  // A list item or quotation that only ends with the tag is opened first.
  if (/^(?:[-*+>]|\d+[.)]) /.test(line)) return false;
  if (silent) return true;

  state.line = SUMMARY_START.test(line) ? lineAfterSummary(state, startLine, endLine) : startLine + 1;
  let previousTag: string = "";
  for (const [index, part] of state.getLines(startLine, state.line, state.blkIndent, false).split(TAG).entries()) {
    if (index % 2 === 1) {
      previousTag = part.toLowerCase();
      pushDetailsTag(state, previousTag);
    } else if (part.trim() !== "") {
      pushText(state, part.trim(), previousTag === "<summary>" && state.tokens.at(-1)?.type === "details_open");
    }
  }
  return true;
}

function lineAfterSummary(state: StateBlock, startLine: number, endLine: number): number {
  for (let line: number = startLine; line < Math.min(endLine, startLine + MAX_SUMMARY_LINES); line++) {
    if (SUMMARY_END.test(state.getLines(line, line + 1, 0, false))) return line + 1;
  }
  return startLine + 1;
}

/** Pushed without nesting, since the parser's levels must hold even when the tags do not pair up. */
function pushDetailsTag(state: StateBlock, tag: string): void {
  if (tag === "</details>") state.push("details_close", "details", 0);
  if (!tag.startsWith("<details")) return;
  state.push("details_open", "details", 0).attrs = tag.includes("open") ? [["open", ""]] : null;
}

function pushText(state: StateBlock, text: string, isSummary: boolean): void {
  const [type, tag]: [string, string] = isSummary ? ["summary", "summary"] : ["paragraph", "p"];
  state.push(`${type}_open`, tag, 1);
  Object.assign(state.push("inline", "", 0), { content: text, children: [] });
  state.push(`${type}_close`, tag, -1);
}

/** Closes each `<details>` inside the list item or quotation that opened it, and drops stray closing tags. */
function balanceDetails(state: StateCore): void {
  const balanced: Token[] = [];
  const openLevels: number[] = [];
  const close = (): void => {
    openLevels.pop();
    balanced.push(Object.assign(new state.Token("details_close", "details", -1), { block: true }));
  };

  for (const token of state.tokens) {
    while ((openLevels.at(-1) ?? -1) > token.level) close();
    if (token.type === "details_close") {
      if (openLevels.at(-1) === token.level) close();
    } else if (token.type !== "details_open") {
      if (token.tag === "summary" && token.nesting === 1 && balanced.at(-1)?.type !== "details_open") token.tag = "p";
      if (token.type === "summary_close") token.tag = balanced.at(-2)?.tag ?? token.tag;
      balanced.push(token);
    } else if (openLevels.length < LIMITS.detailsNesting) {
      token.nesting = 1;
      openLevels.push(token.level);
      balanced.push(token);
    }
  }
  while (openLevels.length > 0) close();
  state.tokens = balanced;
}
