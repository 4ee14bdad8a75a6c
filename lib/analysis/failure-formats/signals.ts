import { anyOf, sequence } from "../pattern";
import { type FailureFormat, message } from "./format";

const NAME = message(
  anyOf([
    /Segmentation fault|Aborted|Abort trap|IOT instruction|Bus error|Illegal instruction/,
    /Floating point exception|Trace\/breakpoint trap/,
  ]),
);
const CODE = message(/SIG(?:SEGV|ABRT|BUS|ILL|FPE|TRAP)/);

const ANNOUNCER = /(?:unable to execute command|Fatal Python error|[Ss]ignal:? ?\(?\d{0,2}\)?(?: \([-\d.]+\))?): /;
const SHELL_JOB = /^`?|: (?:line \d+: +)?\d+ +|^\d+ +|^[\w-]{1,30}: /;
const BEFORE_CODE = /signal:? (?:\d+, )?|<Signals\.|(?<tool>rustc) interrupted by |\*\*\* |^/;

export const SIGNAL_FORMATS: FailureFormat[] = [
  {
    source: "signal",
    kind: "signal",
    patterns: [
      /'(?<tool>[\w+.-]{1,30})' died (?:due to|with) (?<message>(?:signal|status 0xC).{1,60})/,
      sequence([ANNOUNCER, NAME]),
      sequence([NAME, /:? {0,20}(?:\d{1,2}$|\(core dumped\))/]),
      /(?<message>Exception Code: 0x[\dA-Fa-f]{8}|(?:EXCEPTION|STATUS)_ACCESS_VIOLATION|exception: access violation)/,
      /(?<message>SEH exception with code 0x[\dA-Fa-f]{8}|EXC_BAD_ACCESS|AddressSanitizer: [\w-]+)/,
    ],
  },
  {
    source: "signal",
    kind: "signal",
    patterns: [sequence([SHELL_JOB, NAME, /`?$| {2}/], "i"), sequence([BEFORE_CODE, CODE, /\b(?! [a-z]{1,5}\b)/])],
    needsOwnLine: true,
  },
  {
    source: "signal",
    kind: "signal",
    patterns: [
      /(?<message>(?:Caught|died with|terminated (?:by|with)|exited on|killed by) signal \d+)/,
      /(?<message>\(core dumped\)|核心已转储|Speicherzugriffsfehler|Erreur de segmentation)/,
      /(?<message>command failed (?:due to signal|with exit code 13[2-9])|failed with error code -(?:6|11)\b)/,
      /^(?<message>terminate called (?:after|without).{1,200})/,
    ],
    isEcho: true,
  },
];
