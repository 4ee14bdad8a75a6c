import { access } from "node:fs/promises";
import { join } from "node:path";
import {
  type Dialect,
  dialectOf,
  hasOption,
  type Option,
  optionsOf,
  TARGET,
  without,
  wordsIn,
} from "./arguments/options";
import { clangLanguage, type DriverSetting, driverOptions } from "./driver-options";
import { filterArguments } from "./filter-arguments";
import { declaredTriple, retarget } from "./ir-text";
import { inputPath, placeNeighbours } from "./job-files";
import { HEAD_BYTES, isSource, sourceLanguage } from "./languages";
import { PRELUDE } from "./prelude";
import { type Exit, type Job, runSandboxed, type SandboxOptions } from "./sandbox";
import { SandboxError } from "./sandbox-error";
import { defaultTriple, withTargetPlaceholder } from "./target-arguments";
import type { Compilation, InputFile, Language, Tool, Toolchain } from "./types";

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
  /** The triple that the input declares. */
  triple: string | undefined;
  isRetargeted: boolean;
}

async function rocmOf({ rocmRoot: root, folder, llvmMajor }: Toolchain): Promise<DriverSetting["rocm"]> {
  if (!root) return null;
  const has = (...paths: string[]): Promise<boolean> =>
    Promise.any(paths.map((path) => access(path))).then(
      () => true,
      () => false,
    );
  const libraries = [root, join(folder, `../lib/clang/${llvmMajor}/lib`)].map((base) =>
    join(base, "amdgcn/bitcode/ocml.bc"),
  );
  return {
    root,
    hasHeaders: await has(join(root, "include/hip/hip_runtime.h")),
    hasLibraries: await has(...libraries),
  };
}

/** Bitcode as text, or null if this toolchain cannot read it. */
export async function disassemble(
  toolchain: Toolchain,
  bytes: Buffer,
  sandbox: SandboxOptions,
): Promise<Buffer | null> {
  const argv = toolchain.tools.includes("opt") ? ["opt", "-S", "-disable-verify"] : ["llvm-dis"];
  const job: Job = {
    installation: toolchain,
    argv: [join(toolchain.folder, argv[0] ?? ""), ...argv.slice(1), "input.bc", "-o", "-"],
    files: [{ name: "input.bc", bytes }],
    keepsStdout: true,
  };
  const exit = await runSandboxed(job, sandbox).catch((error: unknown) => {
    if (error instanceof SandboxError) return null;
    throw error;
  });
  return exit?.status === 0 ? exit.stdout : null;
}

function llvmOptions(options: Option[], dialect: Dialect, target: string): Option[] {
  const [processor = "", ...features] = target.split(":");
  const filled = options.map((option) => option.map((word) => word?.replaceAll(TARGET, processor)) as Option);
  const flags = features.map((feature) => feature.slice(-1) + feature.slice(0, -1));
  return [
    ...filled,
    ...flags.map((flag): Option => (dialect === "cc1" ? ["-target-feature", flag] : [`-mattr=${flag}`])),
  ];
}

export async function prepare(
  toolchain: Toolchain,
  compilation: Compilation,
  sandbox: SandboxOptions,
): Promise<Invocation> {
  const { tool, target, file } = compilation;
  const [processor = ""] = target.split(":");
  const command = withTargetPlaceholder(filterArguments(compilation));
  const dialect = dialectOf(command);
  let language =
    sourceLanguage(file.name, file.bytes) ?? (tool !== "clang" ? "ir" : /\.c$/i.test(file.name) ? "c" : "c++");

  const readable = language === "bitcode" ? await disassemble(toolchain, file.bytes, sandbox) : file.bytes;
  const ir = isSource(language) ? "" : (readable?.toString("latin1") ?? "");
  const retargeted = retarget(ir, processor);
  const isRetargeted = retargeted !== ir;
  if (isRetargeted && language === "bitcode") language = "ir";
  const input = {
    name: inputPath(file.name, language),
    bytes: isRetargeted ? Buffer.from(retargeted, "latin1") : file.bytes,
  };

  const triple = declaredTriple(ir);
  let options = without(optionsOf(command), /^\{file\}$/);
  if (dialect === "driver") {
    const head = file.bytes.toString("latin1", 0, HEAD_BYTES);
    options = llvmOptions(
      driverOptions(options, { language, head, target, llvmMajor: toolchain.llvmMajor, rocm: await rocmOf(toolchain) }),
      dialect,
      processor,
    );
  } else {
    options = llvmOptions(options, dialect, target);
    if (dialect === "cc1" && !hasOption(options, /^-x=/)) options.push(["-x", clangLanguage(language)]);
    if (!triple && !hasOption(options, /^-(?:m?triple|march)=/)) {
      options.push(dialect === "cc1" ? ["-triple", defaultTriple(target)] : [`-mtriple=${defaultTriple(target)}`]);
    }
  }
  const own = wordsIn(options).includes(PRELUDE.name) ? [PRELUDE] : [];
  const taken = [input, ...own].map(({ name }) => name);
  const others = [...own, ...placeNeighbours(compilation.neighbours, file.name, taken)];
  return { toolchain, tool, dialect, options, language, input, others, triple, isRetargeted };
}

/** A flag of clang's front end, as this invocation must spell it. */
export function frontEndFlag({ dialect }: Invocation, flag: string): Option {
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
    argv: [join(toolchain.folder, tool), ...argumentsOf(invocation, keepsStdout ? "-" : undefined)],
    files: [input, ...others],
    environment: symbolizes ? {} : { LLVM_DISABLE_SYMBOLIZATION: "1" },
    keepsStdout,
  };
  return runSandboxed(job, sandbox);
}
