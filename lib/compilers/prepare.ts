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
import { clangLanguage, driverOptions } from "./driver-options";
import { filterArguments } from "./filter-arguments";
import type { Invocation } from "./invocation";
import { declaredTriple, retarget } from "./ir-text";
import { inputPath, placeNeighbours } from "./job-files";
import { HEAD_BYTES, isSource, sourceLanguage } from "./languages";
import { PRELUDE } from "./prelude";
import { printIr } from "./print-ir";
import { findRocmSdk } from "./rocm-sdk";
import type { SandboxOptions } from "./sandbox";
import { defaultTriple, withTargetPlaceholder } from "./target-arguments";
import type { Compilation, Toolchain } from "./types";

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

  const readable = language === "bitcode" ? await printIr(toolchain, file.bytes, sandbox) : file.bytes;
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
      driverOptions(options, {
        language,
        head,
        target,
        llvmMajor: toolchain.llvmMajor,
        rocm: await findRocmSdk(toolchain),
      }),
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
  return { toolchain, tool, dialect, options, language, input, others, ir, triple, isRetargeted };
}
