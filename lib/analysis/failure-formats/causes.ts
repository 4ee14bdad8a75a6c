import { sequence } from "../pattern";
import { type FailureFormat, MESSAGE } from "./format";

const FILE_AND_LINE = / file (?<file>[^,]{1,400}), line (?<line>\d+)/;

const ASSERTION = {
  macOs: sequence([/Assertion failed: \(/, MESSAGE, /\), function \S{1,200}/, FILE_AND_LINE]),
  msvc: sequence([/Assertion failed: /, MESSAGE, /,/, FILE_AND_LINE]),
  glibc: /Assertion \\?(?:[`']{1,2}|")?(?<message>.{1,1500}?)\\?(?:['`]{1,2}|") ?failed/,
  cutOff: sequence([/: Assertion [`']/, MESSAGE]),
  abseil: sequence([/(?:\] |^)Check failed: /, MESSAGE]),
};

const FATAL_ERROR = {
  llvm: sequence([/LLVM (?:ERROR|[Ee]rror|FATAL ERROR): ?/, MESSAGE]),
  xla: /(?<message>LLVM Fatal Error while .{1,200})/,
  nvidia: sequence([/(?<tool>ptxas|nvcc|nvlink|fatbinary)(?: \S{1,300}, line \d+;)? fatal {0,8}: /, MESSAGE]),
  nvhpc: sequence([/-F-\d{4}-Internal compiler error\. /, MESSAGE]),
  rust: /thread '(?:(?<tool>rustc)|[^']{1,60})'(?: \(\d+\))? (?<message>panicked at .{1,300})/,
  mesa: /^(?<message>ACO ERROR):/,
};

const INTERNAL_ERROR = /(?:: |^)(?:internal compiler error(?: \(\w+\))?|(?:fatal )?internal error): /;

/** The failures that name what went wrong inside a compiler. */
export const CAUSE_FORMATS: FailureFormat[] = [
  { source: "assertion", kind: "assertion", patterns: Object.values(ASSERTION) },
  {
    source: "assertion",
    kind: "assertion",
    patterns: [/^Assertion failed[:!] ?(?<message>.{0,300})/],
    needsOwnLine: true,
  },
  {
    source: "UNREACHABLE",
    kind: "unreachable",
    patterns: [/UNREACHABLE executed(?: at (?<site>\S{1,400}:\d+))?/],
    messageAbove: true,
  },

  { source: "machine verifier", kind: "verifier", patterns: [/Bad machine code: (?<message>[^*]{1,300})/] },
  {
    source: "machine verifier",
    kind: "verifier",
    patterns: [/(?<message>Found \d+ machine code errors)/],
    isEcho: true,
  },
  {
    source: "IR verifier",
    kind: "verifier",
    patterns: [
      /^(?<message>Instruction does not dominate all uses|PHI ?[Nn]ode (?:should have|entries do not).{1,100})!$/,
    ],
  },
  {
    source: "IR verifier",
    kind: "verifier",
    patterns: [
      /(?<message>Broken (?:module|function) found|input module (?:is broken|cannot be verified))/,
      /(?<message>[Mm]odule verification failed|does not verify as correct)/,
    ],
    isEcho: true,
    messageAbove: true,
  },

  { source: "fatal error", kind: "fatal-error", patterns: [sequence([/error in backend: /, MESSAGE])], tool: "clang" },
  {
    source: "fatal error",
    kind: "fatal-error",
    patterns: [/(?<tool>ptxas) fatal {0,8}: (?<message>Ptx assembly aborted.{0,40})/],
    isEcho: true,
  },
  { source: "fatal error", kind: "fatal-error", patterns: Object.values(FATAL_ERROR) },
  {
    source: "fatal error",
    kind: "fatal-error",
    patterns: [/^`?(?<message>Cannot select: .{1,1000})/, sequence([INTERNAL_ERROR, MESSAGE], "i")],
    needsOwnLine: true,
  },
];
