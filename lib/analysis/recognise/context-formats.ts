import { isPassManager } from "../../catalog/passes";
import { spanOf } from "../clean/line";
import type { Finding } from "../evidence";
import type { Segment } from "../segment/segment";
import { readToolName } from "./tool-name";

/** What the lines around a failure add to it. */
export interface Clue extends Finding<string> {
  fact: "pass" | "function" | "tool";
  /** An entry of a crash dump, where each is more specific than the one before. */
  isDumpEntry: boolean;
}

interface ContextFormat {
  fact: Clue["fact"];
  source: string;
  /** The first group that took part is the value. */
  pattern: RegExp;
  /** Counts only on the line of the failure itself. */
  needsFailure?: boolean;
}

const DUMP_ENTRY = "stack dump";

const FORMATS: ContextFormat[] = [
  {
    fact: "pass",
    source: DUMP_ENTRY,
    pattern: /Running pass (?:'(.{1,200}?)'(?= on |\.?$)|"([^"]{1,200})|([^'"]{1,100}?) on (?:function|module))/,
  },
  {
    fact: "function",
    source: DUMP_ENTRY,
    pattern:
      /^(?:(?!Running pass ).){0,2000}Running pass .{1,8000}? (?:on|in) (?:machine )?function:? (?:'@?"(.{1,8000})"'|'@?([^']{1,8000})'|"@?([^"]{1,8000})"|@?([\w$.]{1,8000}))/,
  },
  {
    fact: "pass",
    source: "MLIR pass pipeline",
    pattern: /Pipeline failed while executing (?:\[.{0,2000}`([^`]{1,200})` on '|\[?`?([A-Za-z][\w:-]{1,200}))/,
  },
  {
    fact: "function",
    source: "MLIR pass pipeline",
    pattern: /Pipeline failed while executing .{0,2000}func' operation: @"?([\w$.-]{1,2000})/,
  },
  { fact: "pass", source: "IR dump", pattern: /IR Dump After ([\w:]{1,200}) Failed/ },
  { fact: "pass", source: "verifier", pattern: /Broken (?:module|function) found after pass "?([\w-]{1,100})/ },
  {
    fact: "function",
    source: "error message",
    pattern: /^In function: ([^\s`]{1,8000}(?: [^\s`]{1,100}>)?)|^- function: +(\S{1,8000})/,
  },
  {
    fact: "function",
    source: "error message",
    pattern:
      /\(in function: ([^\s)]{1,8000})\)|\bin function (?:'([^']{1,8000})'|@?([\w$.]{1,8000})(?= (?:void|i\d|float|double|half|ptr|[<{%[])|:))/,
    needsFailure: true,
  },
  {
    fact: "function",
    source: "error message",
    pattern:
      /(?:error {0,8}: (?:Entry )?[Ff]unction|exceeds limit(?: \(\d+\))? in|while compiling function) '([^']{1,8000})'/,
    needsFailure: true,
  },
  {
    fact: "tool",
    source: "driver's message",
    pattern:
      /error: (clang|flang) frontend command failed|error: '?((?:ld\.)?lld|ptxas|llc|opt|nvlink|fatbinary)'? (?:command )?failed/,
  },
  {
    fact: "tool",
    source: "driver's message",
    pattern:
      /kernel failed in (llc|opt)\b|Error invoking (?:IREE compiler tool )?(iree-[a-z]+)|\b(ptxas)`? (?:exited|failed) with/,
  },
];

const MAY_BE_CONTEXT = /[Ff]unction|pass|[Ff]ailed|exceeds|invoking|exited/;
const LEGACY_NAME = /[ /]/;

/** Drops parameters and nested pipelines. The legacy manager's names are phrases, and may hold brackets. */
function passName(printed: string): string | null {
  const head = /^[\w:.-]+(?=[<(])/.exec(printed)?.[0];
  const name = head ?? (LEGACY_NAME.test(printed) ? printed : printed.replace(/,.*/, ""));
  return isPassManager(name.replace(/^llvm::/, "")) || name.includes("OpToOpPassAdaptor") ? null : name;
}

export function readClues(line: Segment, isFailure: boolean): Clue[] {
  if (line.role === "source" || !MAY_BE_CONTEXT.test(line.text)) return [];
  return FORMATS.flatMap(({ fact, source, pattern, needsFailure }) => {
    const match = needsFailure && !isFailure ? null : pattern.exec(line.text);
    const printed = match?.slice(1).find((group) => group !== undefined);
    if (!match || !printed) return [];
    const value = fact === "pass" ? passName(printed) : fact === "tool" ? readToolName(printed).name : printed;
    const start = match.index + match[0].lastIndexOf(printed);
    const span = spanOf(line, start, start + printed.length);
    return value ? [{ fact, value, span, source, isDumpEntry: source === DUMP_ENTRY }] : [];
  });
}

const LISTING_HEADS: [Clue["fact"], RegExp][] = [
  ["pass", /^(# After )(.{1,100}?)\.?$/],
  ["function", /^(# Machine code for function )(\S{1,8000}):/],
];

/** The pass and the function above a machine code listing. They count only if the verifier printed it. */
export function readListingHead(line: Segment): Clue | null {
  for (const [fact, pattern] of LISTING_HEADS) {
    const [, lead = "", value] = pattern.exec(line.text) ?? [];
    if (!value) continue;
    return {
      fact,
      value,
      span: spanOf(line, lead.length, lead.length + value.length),
      source: "machine verifier",
      isDumpEntry: false,
    };
  }
  return null;
}
