import { spanOf } from "../clean/line";
import type { Finding } from "../evidence";
import { anyOf, findAll, sequence } from "../pattern";
import type { Segment } from "../segment/segment";
import type { FailureKind, Symptom } from "../types";
import type { ResolvedCrash } from "./crashes";

const OF_KIND: Record<FailureKind, Symptom> = {
  assertion: "crash",
  unreachable: "crash",
  verifier: "crash",
  "fatal-error": "crash",
  signal: "crash",
  diagnostic: "compile-error",
  "runtime-fault": "runtime-fault",
};

const RESULT = /(?:results?|outputs?|answers?|values?|numbers|code(?:gen)?|gradients?|data|sums?|images?)/;
const WRONG = /(?:wrong|incorrect|invalid|garbage|corrupt(?:ed)?|bad|different|inconsistent|unexpected|garbled)/;

const COMPLAINTS: [Symptom, RegExp][] = [
  [
    "wrong-result",
    anyOf([
      sequence([WRONG, / (?:\w+ )?/, RESULT]),
      sequence([RESULT, / (?:is|are|was|were|comes? out) (?:\w+ )?/, WRONG]),
      /mis-?compil\w+|gibberish|nans?|(?:not|n't) (?:run|work|compute)\w* correctly|mismatch(?:ed|es)? elements|results? (?:differ|mismatch)\w*|are not close|numerical (?:error|mismatch|issue)s?/,
    ]),
  ],
  [
    "hang",
    /hangs?|hanging|hung|freezes?|deadlocks?|(?:infinite|endless) loop|never (?:finish|return|terminat|complet)\w+|stuck/,
  ],
  [
    "slow",
    /slow(?:er|down|ly|ness)?|(?:performance|perf|compile[- ]time) (?:regression|drop|degradation)|(?:poor|low|bad) performance|takes (?:\w+ ){0,2}(?:minutes|hours|forever)/,
  ],
  ["runtime-fault", /(?:memory access|page|gpu) faults?|illegal memory access/],
  [
    "crash",
    /crash(?:es|ed|ing)?|seg ?faults?|segmentation fault|sigsegv|ice|(?:internal compiler|fatal) error|assert(?:s|ion)|aborts/,
  ],
  [
    "compile-error",
    /(?:fails?|failed|unable) to (?:compile|build|link)|(?:not|n't|cannot) (?:compile|build|link)|(?:compil\w+|build|link\w*) (?:errors?|fail\w+)/,
  ],
];
const COMPLAINT = sequence([/\b/, anyOf(COMPLAINTS.map(([, pattern]) => `(${pattern.source})`)), /\b/], "gi");
const DENIED = /\b(?:no|not|never|without|\w+n't)(?: \w+)? $/i;
const FAILED_CHECK = /^(?:FAILED: \d+ errors|Mismatched elements: |AssertionError: Tensor-likes)/;

/** The first thing that the author complains of. */
export function findComplaint(segments: Segment[]): Finding<Symptom> | null {
  for (const line of segments) {
    if (FAILED_CHECK.test(line.text)) return { value: "wrong-result", span: spanOf(line), source: "failed check" };
    const matches = line.role === "prose" ? findAll(COMPLAINT, line.text) : [];
    const match = matches.find(({ index }) => !DENIED.test(line.text.slice(Math.max(index - 30, 0), index)));
    const value = match && COMPLAINTS.find((_, row) => match[row + 1] !== undefined)?.[0];
    if (!value) continue;
    return { value, span: spanOf(line, match.index, match.index + match[0].length), source: "description" };
  }
  return null;
}

/** What went wrong for the author: by the machine's output where there is any, or else by their words. */
export function resolveSymptom(
  crash: ResolvedCrash | undefined,
  complaint: Finding<Symptom> | null,
): Finding<Symptom> | null {
  // An exception may come from anywhere, so it does not show that compiling failed.
  if (!crash || crash.kind.source === "exception") return complaint;
  const { value, span, source } = crash.kind;
  const isRejection = value === "fatal-error" && /^(?:ptxas|nvcc|nvlink)$/.test(crash.tool?.value ?? "");
  return { value: isRejection ? "compile-error" : OF_KIND[value], span, source };
}
