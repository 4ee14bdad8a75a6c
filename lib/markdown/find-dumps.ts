import { classifyLine, type LineKind } from "./classify-line";

/** Line numbers from zero; `end` is the line after the last. */
export type LineRange = { start: number; end: number };

export type Line = { kind: LineKind; quoteDepth: number };

/** How many lines of no known shape may lie between two machine lines of one dump. */
const MAX_UNKNOWN_LINES: number = 12;

/** Leaves out `>>> `, which linkers and Python print, and the `>::` of a wrapped template name. */
export const QUOTE_MARKS: RegExp = /^(?: {0,3}>(?!:|>> ) ?){1,100}/;
const NUMBERED: RegExp = /^\s{0,8}(\d{1,3})\.\s/;

export function classifyLines(text: string): Line[] {
  let nextStackEntry: number | undefined;
  return text.split("\n").map((line: string): Line => {
    const quoteMarks: string = QUOTE_MARKS.exec(line)?.[0] ?? "";
    const content: string = line.slice(quoteMarks.length);
    const number: number = Number(NUMBERED.exec(content)?.[1]);
    // "2. Code generation" differs from a list item only in that it carries on a stack dump's count.
    const kind: LineKind = number === nextStackEntry ? "machine" : classifyLine(content);
    nextStackEntry = kind === "machine" ? number + 1 : undefined;
    return { kind, quoteDepth: quoteMarks === "" ? 0 : quoteMarks.split(">").length - 1 };
  });
}

/** The runs of machine text, in order. None crosses a fence or the edge of a quotation. */
export function findDumps(lines: readonly Line[]): LineRange[] {
  const dumps: LineRange[] = [];
  let floor: number = 0;
  for (let index: number = 0; index < lines.length; index = Math.max(index + 1, floor)) {
    const kind: LineKind | undefined = lines[index]?.kind;
    if (kind !== "machine" && kind !== "prompt") continue;
    const dump: LineRange = { start: findStart(lines, index, floor), end: findEnd(lines, index) };
    dumps.push(dump);
    floor = dump.end;
  }
  return dumps;
}

function findStart(lines: readonly Line[], anchor: number, floor: number): number {
  let start: number = anchor;
  for (; start > floor; start--) {
    const line: Line | undefined = lines[start - 1];
    if (line?.quoteDepth !== lines[anchor]?.quoteDepth) break;
    const above: LineKind | undefined = lines[start - 2]?.kind;
    const underlinesTitle: boolean = above === "unknown" || above === "wordy";
    if (line?.kind !== "fragment" && !(line?.kind === "divider" && !underlinesTitle)) break;
  }
  return start;
}

function findEnd(lines: readonly Line[], anchor: number): number {
  let end: number = anchor;
  let inOutput: boolean = false;
  // What has been passed over since `end`, which joins the dump only if more machine text follows.
  let unknownLines: number = 0;
  let passedBlank: boolean = false;

  for (let index: number = anchor; index < lines.length; index++) {
    const line: Line | undefined = lines[index];
    if (!line || line.quoteDepth !== lines[anchor]?.quoteDepth) break;
    const { kind }: Line = line;
    if (kind === "prose" || kind === "fence") break;

    if (kind === "blank") {
      if (unknownLines > 0) break;
      passedBlank = true;
      inOutput = false;
    } else if (kind === "machine" || kind === "prompt" || (unknownLines === 0 && trails(kind, inOutput, passedBlank))) {
      end = index + 1;
      inOutput ||= kind === "prompt";
      unknownLines = 0;
      passedBlank = false;
    } else if (kind === "unknown" || kind === "wordy") {
      if (passedBlank || ++unknownLines > MAX_UNKNOWN_LINES) break;
    }
  }
  return end;
}

function trails(kind: LineKind, inOutput: boolean, passedBlank: boolean): boolean {
  return kind === "fragment" || (kind === "divider" && !passedBlank) || (kind === "unknown" && inOutput);
}
