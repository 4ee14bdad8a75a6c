import { anyOf, findAll } from "../pattern";
import type { Span } from "../types";

const READ_WHOLE_UP_TO = 200_000;
const HEAD = 48_000;
const TAIL = 24_000;
/** How far an excerpt's edge moves to reach the end of a line. */
const SNAP = 4_000;
const MESSAGE_LENGTH = 80;
/** A line costs far more than its characters do, so each length above also allows one line for this many of them. */
const LENGTH_PER_LINE = 20;
/** Wherever `clean` may start a line. */
const BREAK = /\r{0,2}\n|\r|<br|\\n/g;

interface Landmark {
  pattern: RegExp;
  before: number;
  after: number;
  /** How many different ones get an excerpt. */
  limit: number;
  /** The match alone tells two apart. Otherwise the words after it do, without their numbers. */
  isName?: boolean;
}

const failure = (...wordings: RegExp[]): Landmark => ({
  pattern: anyOf(wordings, "g"),
  before: 8_000,
  after: 24_000,
  limit: 6,
});
const name = (...forms: RegExp[]): Landmark => ({
  pattern: anyOf(forms, "g"),
  before: 200,
  after: 200,
  limit: 32,
  isName: true,
});

// Each row has its own limit, so that many lesser failures cannot crowd out a crash.
const LANDMARKS: Landmark[] = [
  failure(/Assertion [`'f]|UNREACHABLE|Bad machine code|does not dominate|Check failed: /),
  failure(/LLVM ERROR|error in backend|compiler error|ptxas fatal|nvcc fatal|panicked at|ACO ERROR/),
  failure(/Stack dump|Running pass ['"]|PrintStackTrace|Pipeline failed/),
  failure(/due to signal|Segmentation fault|core dumped|Exception Code|SIGSEGV|SIGABRT/),
  failure(/access fault|HSA_STATUS_ERROR|HW Exception|illegal memory|hipError[A-Z]/),
  { pattern: /(?:rror|RROR) {0,3}:|when compiling for|FAILED:/g, before: 4_000, after: 4_000, limit: 10 },
  name(
    /gfx\d\w{1,4}|sm_\d\d\w{0,2}|(?:MI|RX|RTX|GTX)[ -]?\d{2,4}|(?:Radeon|Instinct|NVIDIA|Tesla) \w{1,12}(?: \w{1,12})?/,
  ),
  name(
    /(?:ROC[mM]|[rR]ocm|roc-)[ a-zV:=/_-]{0,16}\d{1,2}\.\d[\d.]{0,4}|(?:lang|LLVM|llvm)(?:-| version |\.so\.| )\d\d?/,
  ),
];

function toWholeLines(text: string, span: Span): Span {
  const [start, end] = [Math.max(span.start, 0), Math.min(span.end, text.length)];
  const floor = Math.max(start - SNAP, 0);
  return {
    start: floor + text.slice(floor, start).lastIndexOf("\n") + 1,
    end: end + text.slice(end, end + SNAP).indexOf("\n") + 1,
  };
}

function excerptAt(text: string, index: number, before: number, after: number): Span {
  const { start, end } = toWholeLines(text, { start: index - before, end: index + after });
  const first = findAll(BREAK, text.slice(start, index)).at(-1 - before / LENGTH_PER_LINE);
  const last = findAll(BREAK, text.slice(index, end)).at(after / LENGTH_PER_LINE);
  return { start: start + (first?.index ?? 0), end: last ? index + last.index : end };
}

function isReadWhole(text: string): boolean {
  const mostLines = READ_WHOLE_UP_TO / LENGTH_PER_LINE;
  return text.length <= mostLines || (text.length <= READ_WHOLE_UP_TO && (text.match(BREAK)?.length ?? 0) <= mostLines);
}

function around(text: string, { pattern, before, after, limit, isName }: Landmark): Span[] {
  const seen = new Set<string>();
  const spans: Span[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match && spans.length < limit; match = pattern.exec(text)) {
    const { index } = match;
    let key = match[0];
    if (!isName) {
      const words = text.slice(index, index + MESSAGE_LENGTH).split("\n", 1)[0] ?? "";
      key = words.replace(/0x[\da-f]+|\d+/g, "");
      pattern.lastIndex = index + words.length;
    }
    if (!seen.has(key)) spans.push(excerptAt(text, index, before, after));
    seen.add(key);
  }
  return spans;
}

/** All of a report, but of a long log only its ends and what surrounds its failures, GPUs and versions. */
export function selectExcerpts(text: string): Span[] {
  if (isReadWhole(text)) return [{ start: 0, end: text.length }];
  const wanted = [
    excerptAt(text, 0, 0, HEAD),
    excerptAt(text, text.length, TAIL, 0),
    ...LANDMARKS.flatMap((landmark) => around(text, landmark)),
  ];
  const excerpts: Span[] = [];
  for (const span of wanted.sort((a, b) => a.start - b.start)) {
    const last = excerpts.at(-1);
    if (last && span.start <= last.end) last.end = Math.max(last.end, span.end);
    else excerpts.push(span);
  }
  return excerpts;
}
