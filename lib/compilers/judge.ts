import { constants } from "node:os";
import { type Option, without } from "./arguments/options";
import { CAPS, type Caps, describeCap } from "./caps";
import { argumentsOf, frontEndFlag, type Invocation, invoke } from "./invocation";
import { EXTENSIONS, isSource } from "./languages";
import { PRELUDE } from "./prelude";
import type { Exit, SandboxOptions } from "./sandbox";
import type { CompileResult } from "./types";

type Verdict = Pick<CompileResult, "outcome" | "summary">;

const UNKNOWN_TARGET =
  /not a recognized processor|invalid target ID|unsupported (?:CUDA|HIP) gpu architecture|unknown target (?:CPU|triple)|invalid (?:offload arch|target)|unable to get target|No available targets|unsupported (?:option|argument).*'-m(?:cpu|arch)=|unrecognized architecture|GPU arch \S+ is supported by/i;
const UNKNOWN_PASS = /pass is not registered|is not run|unknown (?:\w+ )?pass|-(?:before|after) specified/i;
const ERROR = /\berror: |^LLVM ERROR|^\*\*\* Bad machine code|Assertion .* failed|^UNREACHABLE executed/;
/** What llc and opt say, before they do anything else, of a file that they cannot read. */
const UNREADABLE =
  /^\S*\b(?:llc|opt): (?:error: \S*\bllc: )?\S+: error: (?!input module)|^error: \S+\.mir:(?![\d:]+ in function)/;
const SOURCE_ERROR =
  /^(?:clang\S*: )?(?:fatal )?error: (?!.*command failed|unable to execute command)(?<!^fatal error: (?=error in backend))/;
/** Errors that a program asks the back end to give, and files that its assembly lacks. */
const ASKED_FOR =
  /error: call to .*(?:declared with 'error' attribute|marked "dontcall-error")|error: Could not find inc(?:bin|lude) file|error: .*\n(?:.*\n){0,5}?.*(?:^|[\s;:|"])\.(?:err|error|abort)\b/m;
const LIMITS: [keyof Caps, RegExp][] = [
  ["memoryBytes", /^LLVM ERROR: out of memory|^terminate called .*std::bad_alloc|error.*: Cannot allocate memory$/m],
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
const MAX_REMEMBERED = 500;

function lineOf(output: string, pattern: RegExp): string | null {
  return (
    output
      .split("\n")
      .map((line) => line.slice(0, MAX_LINE))
      .find((line) => pattern.test(line)) ?? null
  );
}

const emptyRuns = new Map<string, Verdict | null>();

/** What goes wrong with an empty file is the fault of the command or the target, and no file can forge it. */
async function judgeCommand(invocation: Invocation, sandbox: SandboxOptions): Promise<Verdict | null> {
  const { language, triple, toolchain, tool } = invocation;
  const declaration = triple ? `target triple = "${triple}"\n` : "";
  const text = language === "mir" ? `--- |\n  ${declaration}\n...\n` : declaration;
  const input = { name: `empty.${EXTENSIONS[language === "bitcode" ? "ir" : language]}`, bytes: Buffer.from(text) };
  const options = without(invocation.options, /^-(?:include=|Werror|pedantic-errors)/);
  const empty = { ...invocation, options, input, others: [PRELUDE] };
  const key = JSON.stringify([toolchain.id, tool, argumentsOf(empty), text]);
  const known = emptyRuns.get(key);
  if (known !== undefined) return known;

  const { status, output, cap } = await invoke(empty, sandbox, { symbolizes: false });
  if (cap) return null;
  const unknownTarget = lineOf(output, UNKNOWN_TARGET);
  let verdict: Verdict | null = unknownTarget ? { outcome: "unsupported-target", summary: unknownTarget } : null;
  // A flag that makes the compiler itself break is a failure, whatever the file.
  const hasBroken = status > 128 || output.includes("Stack dump:");
  const isRefused = status !== 0 && (!hasBroken || UNKNOWN_PASS.test(output));
  if (isRefused) verdict ??= { outcome: "rejected-input", summary: lineOf(output, ERROR) ?? lineOf(output, /\S/) };
  if (emptyRuns.size >= MAX_REMEMBERED) emptyRuns.clear();
  emptyRuns.set(key, verdict);
  return verdict;
}

/** The options with which clang stops at textual IR. */
export function emittingIr(invocation: Invocation, { optimises }: { optimises: boolean }): Invocation {
  const options = without(
    invocation.options,
    /^-(?:Xclang=-)?(?:S|emit-(?:obj|llvm|llvm-bc|llvm-uselists|codegen-only)|fsyntax-only)$/,
  );
  options.push(["-emit-llvm"]);
  if (invocation.dialect === "driver") options.push(["-S"]);
  if (!optimises) options.push(frontEndFlag(invocation, "-disable-llvm-passes"));
  return { ...invocation, options };
}

/** clang words the errors of a program and of its back end alike, so the front end is run alone. */
async function hasSourceError(invocation: Invocation, sandbox: SandboxOptions): Promise<boolean> {
  const alone = emittingIr(invocation, { optimises: false });
  const plain: Option[] = [["-Wno-fatal-errors"], ["-fno-show-source-location"], ["-fno-caret-diagnostics"]];
  const { status, output } = await invoke({ ...alone, options: [...alone.options, ...plain] }, sandbox, {
    symbolizes: false,
  });
  return (
    status !== 0 &&
    lineOf(output, SOURCE_ERROR) !== null &&
    (isSource(invocation.language) || !/error: invalid LLVM IR input/.test(output))
  );
}

/** A reproducer chooses much of what a compiler prints, so the words of its own run decide as little as possible. */
export async function judge(invocation: Invocation, exit: Exit, sandbox: SandboxOptions): Promise<Verdict> {
  const { status, output } = exit;
  const stopped = (cap: keyof Caps): Verdict => ({
    outcome: "timeout",
    summary: describeCap(cap, { ...CAPS, ...sandbox.caps }),
  });
  const ofCommand = status !== 0 || UNKNOWN_TARGET.test(output) ? await judgeCommand(invocation, sandbox) : null;
  if (ofCommand) return ofCommand;
  const cap = exit.cap ?? SIGNAL_CAPS.get(status);
  if (cap) return stopped(cap);
  if (status === 0) return { outcome: "ok", summary: null };

  const summary =
    lineOf(
      output,
      /^(?!.*?\b(?:warning|note): |\s).*?(?:\berror: |^LLVM ERROR|^\*\*\* Bad machine code|Assertion .* failed|^UNREACHABLE executed)/,
    ) ?? lineOf(output, ERROR);
  const isRejected =
    invocation.tool === "clang"
      ? await hasSourceError(invocation, sandbox)
      : status === 1 && UNREADABLE.test(summary ?? "");
  const shortened = output.replace(/^(.{500}).+$/gm, "$1");
  if (isRejected || (status === 1 && ASKED_FOR.test(shortened))) return { outcome: "rejected-input", summary };
  const limit = LIMITS.find(([, pattern]) => pattern.test(shortened))?.[0];
  if (limit) return stopped(limit);
  // The IR verifier says what is wrong first, and only then that there is an error.
  return { outcome: "fails", summary: /input module/.test(summary ?? "") ? lineOf(output, /\S/) : summary };
}
