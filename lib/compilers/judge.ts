import { constants } from "node:os";
import { anyOf } from "@/lib/analysis/pattern";
import { CAPS, type Caps, describeCap } from "./caps";
import type { Invocation } from "./invocation";
import { hasSourceError, runOnEmptyFile } from "./probes";
import type { Exit, SandboxOptions } from "./sandbox";
import type { CompileResult } from "./types";

type Verdict = Pick<CompileResult, "outcome" | "summary">;

const UNKNOWN_TARGET = anyOf([
  /not a recognized processor|unknown target (?:CPU|triple)|unsupported (?:CUDA|HIP) gpu architecture/,
  /invalid (?:offload arch|target)|unsupported (?:option|argument).*'-m(?:cpu|arch)=/,
  /unable to get target|No available targets|unrecognized architecture/,
]);
const UNKNOWN_PASS = /pass is not registered|pass that is not run|-(?:before|after) specified/;
const ERROR = /\berror: |^LLVM ERROR|^\*\*\* Bad machine code|Assertion .* failed|^UNREACHABLE executed/;
/** Warnings, and the source lines that they quote. */
const ASIDE = /^\s|^(?:\S+ )?(?:warning|note|remark): /;
/** What llc and opt say, before they do anything else, of a file that they cannot read. */
const UNREADABLE = anyOf([
  /^\S*\b(?:llc|opt)(?:-\d+)?: (?:error: \S+: )?\S+: error: (?!input module)/,
  /^error: (?:YAML|\S+\.mir):(?![\d:]+ in function)/,
]);
/** Errors that a program asks the back end to give, and files that its assembly lacks. */
const ASKED_FOR = anyOf([
  /error: call to .*(?:declared with '(?:error|warning)' attribute|marked "dontcall-)/,
  /error: Could not find inc(?:bin|lude) file/,
  /error: .*\n(?:.*\n){0,5}?(?:.*[\s;:|"])?\.(?:err|error|abort)\b/,
]);
const LIMITS: [keyof Caps, RegExp][] = [
  ["memoryBytes", /^LLVM ERROR: out of memory|^terminate called .*std::bad_alloc|: Cannot allocate memory$/m],
  ["diskBytes", /IO failure on output stream: No space left on device$/m],
  ["fileBytes", /IO failure on output stream: File too large$|unable to execute command: File size limit/m],
  ["cpuSeconds", /^clang\S*: error: unable to execute command: (?:Killed|CPU time limit)/m],
];
const SIGNAL_CAPS = new Map<number, keyof Caps>([
  [128 + constants.signals.SIGKILL, "cpuSeconds"],
  [128 + constants.signals.SIGXCPU, "cpuSeconds"],
  [128 + constants.signals.SIGXFSZ, "fileBytes"],
]);
const MAX_LINE = 500;

function linesOf(output: string): string[] {
  return output
    .split("\n")
    .filter((line) => line.trim() !== "")
    .map((line) => line.slice(0, MAX_LINE));
}

function judgeCommand({ status, output, cap }: Exit): Verdict | null {
  const lines = linesOf(output);
  const unknownTarget = lines.find((line) => UNKNOWN_TARGET.test(line));
  if (unknownTarget) return { outcome: "unsupported-target", summary: unknownTarget };
  // Flags that make the compiler itself break are a failure, whatever the file.
  const hasBroken = status > 128 || output.includes("Stack dump:");
  if (status === 0 || cap || (hasBroken && !UNKNOWN_PASS.test(output))) return null;
  return { outcome: "rejected-input", summary: lines.find((line) => ERROR.test(line)) ?? lines[0] ?? null };
}

/** A reproducer chooses much of what a compiler prints, so the words of its own run decide as little as possible. */
export async function judge(invocation: Invocation, exit: Exit, sandbox: SandboxOptions): Promise<Verdict> {
  const { status, output } = exit;
  const stopped = (cap: keyof Caps): Verdict => ({
    outcome: "timeout",
    summary: describeCap(cap, { ...CAPS, ...sandbox.caps }),
  });
  const lines = linesOf(output);
  const isInDoubt = status !== 0 || lines.some((line) => UNKNOWN_TARGET.test(line));
  const ofCommand = isInDoubt && judgeCommand(await runOnEmptyFile(invocation, sandbox));
  if (ofCommand) return ofCommand;
  const cap = exit.cap ?? SIGNAL_CAPS.get(status) ?? null;
  if (cap) return stopped(cap);

  const first = lines.findIndex((line) => ERROR.test(line) && !ASIDE.test(line));
  const summary = lines[first] ?? lines.find((line) => ERROR.test(line)) ?? null;
  if (status !== 0) {
    const limit = LIMITS.find(([, pattern]) => pattern.test(output))?.[0];
    const isUnreadable =
      invocation.tool === "clang"
        ? await hasSourceError(invocation, sandbox)
        : status === 1 && UNREADABLE.test(summary ?? "");
    const isAskedFor = status === 1 && ASKED_FOR.test(lines.slice(first, first + 8).join("\n"));
    if (isUnreadable || isAskedFor) return { outcome: "rejected-input", summary };
    if (limit) return stopped(limit);
  }

  if (status === 0) return { outcome: "ok", summary: null };
  // The IR verifier says what is wrong first, and only then that there is an error.
  return { outcome: "fails", summary: summary?.includes(": input module ") ? (lines[0] ?? null) : summary };
}
