import { anyOf } from "../pattern";
import type { Span } from "../types";

const READ_WHOLE_UP_TO = 200_000;
const HEAD = 48_000;
const TAIL = 24_000;
/** How far an excerpt's edge moves to reach the end of a line. */
const SNAP = 4_000;
/** A log that repeats one message for megabytes is not searched hit by hit. */
const MAX_HITS = 50_000;

interface Landmark {
  pattern: RegExp;
  before: number;
  after: number;
  /** How many different ones get an excerpt. */
  limit: number;
}

const LANDMARKS: Landmark[] = [
  {
    pattern: anyOf(
      [
        /Assertion [`'f]|UNREACHABLE|LLVM ERROR|error in backend|Bad machine code|Stack dump|Running pass ['"]/,
        /compiler error|ptxas fatal|due to signal|Segmentation fault|access fault|HSA_STATUS_ERROR|panicked at/,
      ],
      "g",
    ),
    before: 8_000,
    after: 24_000,
    limit: 12,
  },
  { pattern: /(?:rror|RROR) {0,3}:|when compiling for|FAILED:/g, before: 4_000, after: 4_000, limit: 10 },
  { pattern: /clang version \d|\/rocm-\d|\+rocm\d|"target-cpu"=|Marketing Name/g, before: 200, after: 200, limit: 10 },
];

function around(text: string, { pattern, before, after, limit }: Landmark): Span[] {
  const seen = new Set<string>();
  const spans: Span[] = [];
  pattern.lastIndex = 0;
  for (let hits = 0; hits < MAX_HITS && spans.length < limit; hits++) {
    const index = pattern.exec(text)?.index;
    if (index === undefined) break;
    const words = (text.slice(index, index + 80).split("\n", 1)[0] ?? "").replace(/0x[\da-f]+|\d+/g, "");
    if (!seen.has(words)) spans.push({ start: index - before, end: index + after });
    seen.add(words);
  }
  return spans;
}

function toWholeLines(text: string, span: Span): Span {
  const [start, end] = [Math.max(span.start, 0), Math.min(span.end, text.length)];
  const floor = Math.max(start - SNAP, 0);
  return {
    start: floor + text.slice(floor, start).lastIndexOf("\n") + 1,
    end: end + text.slice(end, end + SNAP).indexOf("\n") + 1,
  };
}

/** The parts worth reading: all of a report, but of a long log only its ends and what surrounds its failures. */
export function selectExcerpts(text: string): Span[] {
  if (text.length <= READ_WHOLE_UP_TO) return [{ start: 0, end: text.length }];
  const wanted = [
    { start: 0, end: HEAD },
    { start: text.length - TAIL, end: text.length },
    ...LANDMARKS.flatMap((landmark) => around(text, landmark)),
  ];
  const excerpts: Span[] = [];
  for (const span of wanted.map((rough) => toWholeLines(text, rough)).sort((a, b) => a.start - b.start)) {
    const last = excerpts.at(-1);
    if (last && span.start <= last.end) last.end = Math.max(last.end, span.end);
    else excerpts.push(span);
  }
  return excerpts;
}
