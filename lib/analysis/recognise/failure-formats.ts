import { anyOf, sequence } from "../pattern";
import type { FailureKind } from "../types";

export interface FailureFormat {
  /** What the evidence is called. */
  source: string;
  /** Null for a line that looks like a failure and is none. */
  kind: FailureKind | null;
  /** Groups: `message`, `tool`, `site`, `file` with `line`. */
  pattern: RegExp;
  tool?: string;
  /** Says only that something failed: the line that says what is elsewhere. */
  isEcho?: boolean;
  /** The message stands on the line before. */
  messageAbove?: boolean;
  /** Ordinary words too, so not trusted inside a sentence. */
  needsOwnLine?: boolean;
}

const MESSAGE = /(?<message>.{1,1000})/;
const SIGNAL_NAME =
  /Segmentation fault|Aborted|Abort trap|IOT instruction|Bus error|Illegal instruction|Floating point exception|Trace\/breakpoint trap/;
const SIGNAL = `(?<message>${SIGNAL_NAME.source})`;
const SIGNAL_CODE = /(?<message>SIG(?:SEGV|ABRT|BUS|ILL|FPE|TRAP))/;
const BROKEN_IR =
  /Broken (?:module|function) found|input module (?:is broken|cannot be verified)|(?:LLVM )?[Mm]odule verification failed|does not verify as correct/;
const GPU_ERROR = anyOf([
  /Memory access fault by GPU.{0,300}|HW Exception by GPU.{0,200}|HSA_STATUS_ERROR\w{0,60}.{0,200}/,
  /(?:HIP|CUDA|ROCm|[Cc]uda|[Hh]ip) (?:runtime )?(?:[Ee]rror|failure)(?: ?\(?\d{1,3}\)?)?(?::| at | in \S+ at ).{1,200}/,
  /Triton Error \[(?:CUDA|HIP)\].{1,200}|an illegal (?:memory access|instruction) was encountered/,
  /\b(?:hipError|cudaError)[A-Z]\w{2,60}.{0,200}|CUDA_ERROR_\w{2,60}|no kernel image is available for execution/,
  /\[gfxhub\d?\] (?:no-retry |retry )?page fault|ring (?:gfx|comp)\S{0,12} timeout|(?:VK_)?ERROR_DEVICE_LOST|ErrorDeviceLost/,
  /(?:OFFLOAD ERROR|AMDGPU fatal error \d|[Oo]mptarget fatal error \d): .{1,200}|Invalid __(?:global|shared|local)__ (?:read|write)/,
]);

/** The first row that matches a line decides, so special wordings stand before general ones. */
export const FAILURE_FORMATS: FailureFormat[] = [
  { source: "warning", kind: null, pattern: /^(?:\S{1,400} )?(?:warning|note|remark): (?!.*error: )/ },
  { source: "failed comparison", kind: null, pattern: /^AssertionError\b|^(?:max|mean|abs|rel|l2)\w{0,10}[ _]error/i },
  {
    source: "device assertion",
    kind: "runtime-fault",
    pattern: /(?:thread: \[[\d,]{5,20}\] |Device-side )[Aa]ssertion (?<message>.{1,300}) failed/,
  },

  {
    source: "assertion",
    kind: "assertion",
    pattern:
      /Assertion failed: \((?<message>.{1,1000})\), function \S{1,200} file (?<file>[^,]{1,400}), line (?<line>\d+)/,
  },
  {
    source: "assertion",
    kind: "assertion",
    pattern: /Assertion failed: (?<message>.{1,1000}), file (?<file>[^,]{1,400}), line (?<line>\d+)/,
  },
  {
    source: "assertion",
    kind: "assertion",
    pattern: /Assertion \\?[`'"]{0,2}(?<message>.{1,1500}?)\\?['`"]{1,2} ?failed/,
  },
  { source: "assertion", kind: "assertion", pattern: /: Assertion [`'](?<message>.{1,1000})/ },
  {
    source: "assertion",
    kind: "assertion",
    pattern: /^Assertion failed[:!] ?(?<message>.{0,300})/,
    needsOwnLine: true,
  },
  { source: "failed check", kind: "assertion", pattern: /(?:\] |^)Check failed: (?<message>.{1,500})/ },

  {
    source: "UNREACHABLE",
    kind: "unreachable",
    pattern: /UNREACHABLE executed(?: at (?<site>\S{1,400}:\d+))?/,
    messageAbove: true,
  },

  { source: "machine verifier", kind: "verifier", pattern: /\*{0,3} ?Bad machine code: (?<message>[^*]{1,300})/ },
  { source: "machine verifier", kind: "verifier", pattern: /(?<message>Found \d+ machine code errors)/, isEcho: true },
  { source: "IR verifier", kind: "verifier", pattern: sequence([`(?<message>${BROKEN_IR.source})`]), isEcho: true },
  {
    source: "IR verifier",
    kind: "verifier",
    pattern:
      /^(?<message>Instruction does not dominate all uses|PHI ?[Nn]ode (?:should have|entries do not).{1,100})!$/,
  },

  { source: "fatal error", kind: "fatal-error", pattern: sequence([/error in backend: /, MESSAGE]), tool: "clang" },
  {
    source: "fatal error",
    kind: "fatal-error",
    pattern: sequence([/LLVM (?:ERROR|[Ee]rror|FATAL ERROR): ?/, MESSAGE]),
  },
  { source: "fatal error", kind: "fatal-error", pattern: /(?<message>LLVM Fatal Error while .{1,200})/ },
  { source: "fatal error", kind: "fatal-error", pattern: /^(?<message>Cannot select: .{1,1000})/, needsOwnLine: true },
  {
    source: "ptxas",
    kind: "fatal-error",
    pattern: /(?<tool>ptxas) fatal {0,8}: (?<message>Ptx assembly aborted.{0,40})/,
    isEcho: true,
  },
  {
    source: "fatal error",
    kind: "fatal-error",
    pattern: sequence([/(?<tool>ptxas|nvcc|nvlink|fatbinary)(?: \S{1,300}, line \d+;)? fatal {0,8}: /, MESSAGE]),
  },
  {
    source: "internal compiler error",
    kind: "fatal-error",
    pattern: sequence([
      /(?:: |^)(?:[Ii]nternal [Cc]ompiler [Ee]rror(?: \(\w+\))?|(?:fatal )?internal error|INTERNAL COMPILER ERROR): /,
      MESSAGE,
    ]),
    needsOwnLine: true,
  },
  {
    source: "panic",
    kind: "fatal-error",
    pattern: /thread '(?:(?<tool>rustc)|[^']{1,60})'(?: \(\d+\))? (?<message>panicked at .{1,300})/,
  },
  { source: "ACO error", kind: "fatal-error", pattern: /^(?<message>ACO ERROR):/ },

  { source: "GPU fault", kind: "runtime-fault", pattern: sequence([`(?<message>${GPU_ERROR.source})`]) },

  {
    source: "signal",
    kind: "signal",
    pattern: /'(?<tool>[\w+.-]{1,30})' died (?:due to|with) (?<message>(?:signal|status 0xC).{1,60})/,
  },
  {
    source: "signal",
    kind: "signal",
    pattern: sequence([
      /(?:unable to execute command|Fatal Python error|[Ss]ignal:? ?\(?\d{0,2}\)?(?: \([-\d.]+\))?): /,
      SIGNAL,
    ]),
  },
  { source: "signal", kind: "signal", pattern: sequence([SIGNAL, /:? {0,20}(?:\d{1,2}$|\(core dumped\))/]) },
  {
    source: "signal",
    kind: "signal",
    pattern: sequence([/(?:^|: (?:line \d+: +)?\d+ +|^\d+ +|^zsh: |^[\w-]{1,30}: )/, SIGNAL, /(?:$| {2})/], "i"),
    needsOwnLine: true,
  },
  {
    source: "signal",
    kind: "signal",
    pattern: sequence([
      /(?:(?:received|with|by|[Cc]aught) signal:? (?:\d+, )?|\(signal: \d+, |<Signals\.|(?<tool>rustc) interrupted by |\*\*\* |^|signal )/,
      SIGNAL_CODE,
      /\b(?! [a-z]{1,5}\b)/,
    ]),
    needsOwnLine: true,
  },
  {
    source: "signal",
    kind: "signal",
    pattern:
      /(?<message>Exception Code: 0x[\dA-Fa-f]{8}|EXCEPTION_ACCESS_VIOLATION|EXC_BAD_ACCESS|(?:fatal )?exception: access violation|AddressSanitizer: [\w-]+)/,
  },
  {
    source: "signal",
    kind: "signal",
    pattern:
      /(?<message>(?:Caught|died with|terminated (?:by|with)|exited on|killed by) signal \d+|\(core dumped\)|核心已转储|Speicherzugriffsfehler|Erreur de segmentation)/,
    isEcho: true,
  },
  {
    source: "signal",
    kind: "signal",
    pattern: /(?<message>command failed (?:due to signal|with exit code 13[2-9]))/,
    isEcho: true,
  },
  {
    source: "uncaught exception",
    kind: "signal",
    pattern: /^(?<message>terminate called (?:after|without).{1,200})/,
    isEcho: true,
  },

  {
    source: "error message",
    kind: "diagnostic",
    pattern:
      /error: (?<message>(?:[\w.-]+ )?(?:frontend )?command failed with exit code \d+|Failures have been detected.{0,60}|ld returned \d.{0,20}|builder for .{1,200}|could not compile .{1,100}|subprocess-exited-with-error)/,
    isEcho: true,
  },
  {
    source: "error message",
    kind: "diagnostic",
    pattern: sequence([/(?<tool>ptxas|nvlink|nvcc)(?: .{1,300}, line \d+;)? error {0,8}: /, MESSAGE]),
  },
  {
    source: "error message",
    kind: "diagnostic",
    pattern: sequence([/(?:[\w)>+]) ?: (?:fatal |catastrophic )?error(?: [A-Z#]{1,4}\d{1,5}(?:-D)?)?: /, MESSAGE]),
  },
  {
    source: "error message",
    kind: "diagnostic",
    pattern: sequence([/(?:^|`|\] )(?:fatal error|Fatal Error|error(?:\[E\d+\])?): /, MESSAGE]),
  },
  {
    source: "error message",
    kind: "diagnostic",
    pattern: sequence([/LLVM triggered Diagnostic Handler: |(?=Illegal instruction detected: )/, MESSAGE]),
  },
  {
    source: "error message",
    kind: "diagnostic",
    pattern:
      /(?<message>undefined reference to .{1,300}|InvalidIRError: .{1,300}|OutOfResources: .{1,300}|'[\w+-]{1,30}' is not a recognized processor)/,
  },
  {
    source: "error message",
    kind: "diagnostic",
    pattern:
      /(?<message>\d+ errors? (?:generated|detected in the compilation)|HIPRTC_ERROR_COMPILATION|NVRTC_ERROR_COMPILATION|CL_BUILD_PROGRAM_FAILURE|CMake Error at .{1,200})/,
    isEcho: true,
  },
  {
    source: "exception",
    kind: "diagnostic",
    pattern: sequence([/^(?:[\w.]{0,100}[a-z](?:Error|Exception|Failed)|ERROR|Error|\w{1,20} error): /, MESSAGE]),
    isEcho: true,
    needsOwnLine: true,
  },
];

/** Nearly every line fails this one test, and is spared the table. */
export const MAY_BE_FAILURE =
  /rror|fail|fatal|assert|unreachable|abort|fault|sig|machine code|broken|verif|dump|exc|select|panick|timeout|illegal|!$|undefined ref|terminate|died|recognized|image is|Invalid __|OutOfRes|sanitizer|Diagnostic|转储|fehler|erreur|trap/i;
