export const TOOLS = ["llc", "clang", "opt"] as const;
export type Tool = (typeof TOOLS)[number];

/** What may be shown or stored of a toolchain. Equal builds on two machines have the same id. */
export interface ToolchainInfo {
  id: string;
  /** Such as "LLVM 19.1.7", "ROCm 6.4.1" or "LLVM 23.0.0git (2026-03-02 04:00)". */
  name: string;
  /** ROCm's compiler is a fork, so a result on one vendor's says nothing certain about the other's. */
  vendor: "llvm" | "rocm";
  llvmMajor: number;
  rocmVersion: string | null;
  hasAssertions: boolean;
  tools: Tool[];
  canReduce: boolean;
}

export interface Toolchain extends ToolchainInfo {
  /** The real path of the folder that holds its programs. */
  folder: string;
  /** Such as "-19", if its programs have no names without it. */
  suffix?: string;
  /** The ROCm installation whose headers and device libraries it uses. */
  rocmRoot?: string;
}

/** "c" and "c++" are compiled straight for the GPU, with no host side. */
export type Language = "ir" | "bitcode" | "mir" | "hip" | "cuda" | "opencl" | "c" | "c++";

/** In `args`, "{file}" stands for the input and "{target}" for the processor. */
export interface Command {
  tool: Tool;
  args: string[];
}

export interface DroppedArgument {
  /** With its value, if it has one. */
  argument: string;
  reason: string;
}

/** A stranger's name and bytes. The name may hold folders, as in an archive. */
export interface InputFile {
  name: string;
  bytes: Buffer;
}

export interface Compilation extends Command {
  target: string;
  file: InputFile;
  /** The other files of its archive, which it may include. */
  neighbours: InputFile[];
}

export const RUN_OUTCOMES = ["ok", "fails", "unsupported-target", "rejected-input", "timeout"] as const;
export type RunOutcome = (typeof RUN_OUTCOMES)[number];

export interface CompileResult {
  outcome: RunOutcome;
  /** The command as it ran, quoted for a shell. */
  commandLine: string;
  /** All that the tool printed, and how it ended if that is not plain from the rest. `analyze` reads the crash from it. */
  output: string;
  /** The line of the output that best says why it is not ok. */
  summary: string | null;
  /** Why the outcome says nothing of the program, although the compiler accepted it. */
  caveat: string | null;
  milliseconds: number;
}

export interface Reduction {
  /** LLVM IR or MIR, led by its RUN line. */
  text: string;
  /** For the new attachment, such as "pipeline-padded.reduced.ll". */
  name: string;
  linesBefore: number;
  linesAfter: number;
  /** False when it was stopped early, and this is the best so far. */
  isComplete: boolean;
}
