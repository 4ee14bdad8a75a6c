import { spanOf } from "../clean/line";
import type { Finding } from "../evidence";
import type { Segment } from "../segment/segment";
import type { FailureKind } from "../types";
import { FAILURE_FORMATS, type FailureFormat, MAY_BE_FAILURE } from "./failure-formats";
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
const PROGRAM_PREFIX = /(?:^|[`\]] ?| {2})([\w./\\+\u00c0-\uffff-]{1,300}): (?:\S{1,400}:\d+: |(?:fatal )?error: )/;
const SOURCE_FILE = /\.(?:c|cc|cpp|cxx|cu|h|hpp|hip|cl|ll|bc|mlir|py|f90|o|s)$|^(?:error|Error|ERROR|\d+)$/;
const ASSERTION_SITE = /([\w+-]{1,100}\.\w{1,4}:\d+)[:\]] /;
const NO_MESSAGE_ABOVE = /^```|:$|^[$#]/;

function tidy(message: string, line: Segment): string {
  // In a sentence the message is quoted, and ends with its quotation.
  const quoted =
    line.role === "prose" && /^[^`]*`(?![^`]*')/.test(message) ? message.slice(0, message.indexOf("`")) : message;
  return quoted
    .replace(/\s+/g, " ")
    .replace(/ ?```.*/, "")
    .trim()
    .slice(0, MAX_MESSAGE_LENGTH);
}

function messageOf(
  format: FailureFormat,
  match: RegExpExecArray,
  line: Segment,
  above?: Segment,
): Finding<string> | null {
  const { source } = format;
  if (format.messageAbove) {
    const sameLine = line.text.slice(0, match.index).replace(/^`+/, "").trim();
    if (sameLine && !line.isTitle) return { value: tidy(sameLine, line), span: spanOf(line, 0, match.index), source };
    if (!above || above.isTitle || NO_MESSAGE_ABOVE.test(above.text)) return null;
    return { value: tidy(above.text.replace(/^\*+ /, ""), above), span: spanOf(above), source };
  }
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

/** The failure that a line announces, if any. `above` is the last line before it that is not blank. */
export function readFailure(line: Segment, above: Segment | undefined): Failure | null {
  if (line.role === "source" || !MAY_BE_FAILURE.test(line.text)) return null;
  for (const format of FAILURE_FORMATS) {
    const match = format.pattern.exec(line.text);
    if (!match || (format.needsOwnLine && isSentence(line))) continue;
    if (format.kind === null) return null;
    return {
      value: format.kind,
      span: spanOf(line, match.index, match.index + match[0].length),
      source: format.source,
      line,
      message: messageOf(format, match, line, above),
      site: siteOf(match, format.kind),
      tool: toolOf(format, match),
      isEcho: format.isEcho ?? false,
    };
  }
  return null;
}
