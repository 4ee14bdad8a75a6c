export const FAILURE_KINDS = [
  "assertion",
  "unreachable",
  "verifier",
  "fatal-error",
  "signal",
  "diagnostic",
  "runtime-fault",
] as const;
export type FailureKind = (typeof FAILURE_KINDS)[number];

export const SYMPTOMS = ["crash", "compile-error", "wrong-result", "runtime-fault", "hang", "slow"] as const;
export type Symptom = (typeof SYMPTOMS)[number];

export const OPT_LEVELS = ["O0", "O1", "O2", "O3", "Os", "Oz"] as const;
export type OptLevel = (typeof OPT_LEVELS)[number];

/** What a person can correct and search by. Null, or no targets, means that the text does not say. */
export interface Facts {
  symptom: Symptom | null;
  kind: FailureKind | null;
  /** The failure's own words on one line: the asserted condition, or what follows "LLVM ERROR:". */
  message: string | null;
  /** Sorted processors on which the report fails, without feature suffixes. */
  targets: string[];
  rocmVersion: string | null;
  llvmMajor: number | null;
  pass: string | null;
  /** As printed, so usually mangled. */
  function: string | null;
  tool: string | null;
  optLevel: OptLevel | null;
  topFrame: string | null;
}
export type FactName = keyof Facts;

/** Offsets into the analysed text as it was given, end exclusive. */
export interface Span {
  start: number;
  end: number;
}

export interface Evidence {
  span: Span;
  /** Counted from 1. */
  line: number;
  /** That line without colour codes, cut to about 200 characters around the span. */
  excerpt: string;
  /** The kind of evidence in a few words, such as "failing command" or "GPU field". */
  source: string;
}

/** A value that the text also gives for the failure, and that lost to stronger evidence. */
export interface Conflict {
  fact: FactName;
  value: string;
  evidence: Evidence;
}

export interface Frame {
  /** Demangled, without return type, parameters and template arguments; null without a symbol. */
  name: string | null;
  /** The source file and line, or else the binary's file name and offset. */
  location: string | null;
  /** "noise" is signal handling, libc, error reporting and the drivers that every stack ends in. */
  role: "top" | "frame" | "noise";
}

export interface Crash extends Pick<Facts, "message" | "pass" | "function" | "tool" | "topFrame"> {
  kind: FailureKind;
  /** Where the assertion or UNREACHABLE stands, as "SelectionDAG.cpp:1143". */
  site: string | null;
  /** What the lines around the message say it is about: an instruction, an operand's type, the type of a cast. */
  subject: string | null;
  /** The message may only repeat that something failed, as "2 errors generated" does. */
  isEcho: boolean;
  /** An ordinary error that the same run printed before it crashed. */
  earlierError: string | null;
  frames: Frame[];
  span: Span;
}

export interface Details {
  /** Feature suffixes of the failing targets, such as "xnack-". */
  targetFeatures: string[];
  cudaVersion: string | null;
  frameworks: { name: string; version: string }[];
  compilerCommit: string | null;
  /** The failing command line. */
  command: string | null;
  /** Its notable flags, such as "-g", "-flto" and "-mllvm -amdgpu-early-inline-all=true". */
  flags: string[];
}

export interface Analysis extends Facts, Details {
  /** Each distinct failure once. The first is the one that the facts describe. */
  crashes: Crash[];
  evidence: Partial<Record<FactName, Evidence>>;
  conflicts: Conflict[];
}

/** An observation that a text states: it fails, or it works, with this GPU and release. */
export interface TextSighting {
  outcome: "fails" | "works";
  target: string | null;
  rocmVersion: string | null;
  /** Only where the text names the version of LLVM or clang. */
  llvmMajor: number | null;
  /** Only where the level makes the difference. */
  optLevel: OptLevel | null;
}
