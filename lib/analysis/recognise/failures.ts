import { spanOf } from "../clean/line";
import type { Finding } from "../evidence";
import type { FailureFormat } from "../failure-formats/format";
import { FAILURE_FORMATS, MAY_BE_FAILURE } from "../failure-formats/table";
import { type Segment, SHELL_PROMPT } from "../segment/segment";
import type { FailureKind } from "../types";
import { readToolName } from "./tool-name";

/** One line that announces a failure. */
export interface Failure extends Finding<FailureKind> {
  line: Segment;
  message: Finding<string> | null;
  site: string | null;
  tool: string | null;
  isEcho: boolean;
}

const MAX_MESSAGE_LENGTH = 500;
const PROGRAM_PREFIX =
  /(?:^\*{0,2}|[`\]] ?| {2})([\w./\\+\u00c0-\uffff-]{1,300}): (?:\S{1,400}:\d+: |(?:fatal )?error: |LLVM ERROR: )/;
const SOURCE_FILE = /\.(?:c|cc|cpp|cxx|cu|h|hpp|hip|cl|ll|bc|mlir|py|f90|o|s)$|^(?:error|Error|ERROR|\d+)$/;
const ASSERTION_SITE = /([\w+-]{1,100}\.\w{1,4}:\d+)[:\]] /;
const MESSAGE_REACH = 6;
const NO_MESSAGE = /^(?:```|~~~|#)|:$|^\S+ -{1,2}[A-Za-z]/;
const IR = /^(?:[%@!<]|(?:ptr|i\d+|label|void|call|tail call|store|br|ret) |in function \S+$)/;

function tidy(message: string, line: Segment): string {
  // In a sentence the message is quoted, and ends with its quotation.
  const quoted =
    line.role === "prose" && /^[^`]*`(?![^`]*')/.test(message) ? message.slice(0, message.indexOf("`")) : message;
  return quoted
    .replace(/\s+/g, " ")
    .replace(/^<unknown>:0:0: | ?```.*/g, "")
    .trim()
    .slice(0, MAX_MESSAGE_LENGTH);
}

/** UNREACHABLE and the IR verifier print their message first, and the verifier then the IR that it is about. */
function messageAbove({ source }: FailureFormat, line: Segment, segments: Segment[]): Finding<string> | null {
  const earlier = segments.slice(Math.max(line.index - MESSAGE_REACH, 0), line.index);
  const above = earlier.findLast(({ text }) => text !== "" && !IR.test(text));
  if (!above || above.isTitle || NO_MESSAGE.test(above.text) || SHELL_PROMPT.test(above.text)) return null;
  return { value: tidy(above.text.replace(/^\*+ /, ""), above), span: spanOf(above), source };
}

function messageIn({ source }: FailureFormat, match: RegExpExecArray, line: Segment): Finding<string> | null {
  const words = match.groups?.message ?? "";
  const start = match.index + match[0].lastIndexOf(words);
  const value = tidy(words, line);
  return value ? { value, span: spanOf(line, start, start + words.length), source } : null;
}

function siteOf({ groups, input }: RegExpExecArray, kind: FailureKind): string | null {
  const printed = groups?.file ? `${groups.file}:${groups.line}` : groups?.site;
  if (printed) return printed.split(/[\\/]/).at(-1) ?? null;
  return kind === "assertion" ? (ASSERTION_SITE.exec(input.slice(0, 1_000))?.[1] ?? null) : null;
}

function toolOf(format: FailureFormat, match: RegExpExecArray): string | null {
  const prefix = format.isEcho ? undefined : PROGRAM_PREFIX.exec(match.input.slice(0, 1_000))?.[1];
  const program = match.groups?.tool ?? (prefix && !SOURCE_FILE.test(prefix) ? prefix : format.tool);
  // The driver that reports a signal is not the program that received it.
  return program && !match.input.includes("unable to execute command") ? readToolName(program).name : null;
}

function isSentence({ role, isTitle, text }: Segment): boolean {
  return isTitle || (role === "prose" && /^(?:[A-Za-z',]+ ){5}/.test(text));
}

function firstMatch(patterns: RegExp[], text: string): RegExpExecArray | null {
  for (const pattern of patterns) {
    const match = pattern.exec(text);
    if (match) return match;
  }
  return null;
}

/** The failure that one of the segments announces, if any. */
export function readFailure(line: Segment, segments: Segment[]): Failure | null {
  if (line.role === "source" || !MAY_BE_FAILURE.test(line.text)) return null;
  for (const format of FAILURE_FORMATS) {
    const match = firstMatch(format.patterns, line.text);
    if (!match || (format.needsOwnLine && isSentence(line))) continue;
    if (format.kind === null) return null;
    return {
      value: format.kind,
      span: spanOf(line, match.index, match.index + match[0].length),
      source: format.source,
      line,
      message: (format.messageAbove ? messageAbove(format, line, segments) : null) ?? messageIn(format, match, line),
      site: siteOf(match, format.kind),
      tool: toolOf(format, match),
      isEcho: format.isEcho ?? false,
    };
  }
  return null;
}
