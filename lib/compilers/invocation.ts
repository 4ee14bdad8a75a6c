import { type Dialect, type Option, without, wordsIn } from "./arguments/options";
import type { Job } from "./bwrap-arguments";
import { programPath } from "./mounts";
import { type Exit, runSandboxed, type SandboxOptions } from "./sandbox";
import type { InputFile, Language, Tool, Toolchain } from "./types";

/** A compilation made ready for one toolchain: filtered, filled in and under safe names. */
export interface Invocation {
  toolchain: Toolchain;
  tool: Tool;
  dialect: Dialect;
  /** Without input and output. */
  options: Option[];
  language: Language;
  input: InputFile;
  others: InputFile[];
  /** The input as text, if it is IR or MIR that can be read. */
  ir: string;
  /** The triple that the input declares. */
  triple: string | undefined;
  isRetargeted: boolean;
}

/** A flag of clang's front end, as this invocation must spell it. */
function frontEndFlag({ dialect }: Invocation, flag: string): Option {
  return dialect === "driver" ? ["-Xclang", flag] : [flag];
}

export function argumentsOf(invocation: Invocation, output = "/tmp/out"): string[] {
  const guards: Option[] = invocation.dialect === "driver" ? [["-fno-crash-diagnostics"]] : [];
  // Otherwise `#pragma clang __debug crash` makes any file a reproducer.
  if (invocation.tool === "clang") guards.push(frontEndFlag(invocation, "-disable-pragma-debug-crash"));
  return [...wordsIn([...invocation.options, ...guards]), invocation.input.name, "-o", output];
}

export function invoke(
  invocation: Invocation,
  sandbox: SandboxOptions,
  { keepsStdout = false, symbolizes = true } = {},
): Promise<Exit> {
  const { toolchain, tool, input, others } = invocation;
  const job: Job = {
    installation: toolchain,
    argv: [programPath(toolchain, tool), ...argumentsOf(invocation, keepsStdout ? "-" : undefined)],
    files: [input, ...others],
    environment: symbolizes ? {} : { LLVM_DISABLE_SYMBOLIZATION: "1" },
    keepsStdout,
  };
  return runSandboxed(job, sandbox);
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
