import type { Command } from "../types";

/** A flag with its value, in one word or two, or a word that is no flag. */
export type Option = [flag: string, value?: string];
export type Dialect = "llc" | "opt" | "driver" | "cc1";

export const FILE = "{file}";
export const TARGET = "{target}";

/** Matches a whole word. The alternatives are parted by white space. */
export function oneOf(alternatives: string): RegExp {
  return new RegExp(`^(?:${alternatives.trim().split(/\s+/).join("|")})$`);
}

const LLVM_VALUE_FOLLOWS = oneOf(`
  o x O mtriple march mcpu mattr passes p run-pass (?:start|stop)-(?:before|after) filetype relocation-model code-model
  regalloc [sv]gpr-regalloc fp-contract frame-pointer denormal-fp-math(?:-f32)? aa-pipeline data-layout debug-only
  print-(?:before|after) load load-pass-plugin I exec-on-ir-change [\\w-]+-(?:file|output|path|dir|directory)`);

const CLANG_VALUE_FOLLOWS = oneOf(`
  -[oxDUIBLTFlz] -M[FTQJ] -X[\\w-]+ -mllvm -target --(?:output|language|std|target|config|sysroot|offload-arch|cuda-gpu-arch)
  -i(?:nclude|nclude-pch|macros|system|quote|dirafter|sysroot|vfsoverlay) -internal-(?:externc-)?isystem -c(?:xx)?-isystem
  -(?:aux-)?(?:triple|target-cpu|target-feature) -target-abi -tune-cpu -main-file-name -mrelocation-model -pic-level
  -ferror-limit -fvisibility -ftemplate-depth -fconstexpr-(?:depth|steps) -stack-protector -mthread-model -resource-dir
  -mlink-(?:builtin-bitcode|bitcode-file) -load -(?:add-)?plugin -plugin-arg-[\\w-]+ -dependency-file -dumpdir
  -working-directory -fdebug-compilation-dir -fcuda-include-gpubinary -fopenmp-host-ir-file-path -split-dwarf-(?:file|output)
  -serialize-diagnostics -opt-record-file`);

export function dialectOf({ tool, args }: Command): Dialect {
  if (tool !== "clang") return tool;
  return args[0] === "-cc1" ? "cc1" : "driver";
}

function takesValue(command: Command, word: string, next: string): boolean {
  if (/^\d?>>?$/.test(word)) return true;
  if (command.tool === "clang") return CLANG_VALUE_FOLLOWS.test(word);
  const name = /^--?([^=]+)$/.exec(word)?.[1];
  return name !== undefined && (LLVM_VALUE_FOLLOWS.test(name) || /^\d+$/.test(next));
}

/** Pairs each flag with the value that follows it. */
export function optionsOf(command: Command): Option[] {
  const options: Option[] = [];
  const { args } = command;
  for (let index = 0; index < args.length; index++) {
    const [word = "", next] = [args[index], args[index + 1]];
    const isPair = next !== undefined && next !== FILE && takesValue(command, word, next);
    options.push(isPair ? [word, next] : [word]);
    if (isPair) index++;
  }
  return options;
}

export function lacksValue(command: Command, [flag, value]: Option): boolean {
  return value === undefined && takesValue(command, flag, "");
}

/** "-flag=value" whichever way it was written, which is the form that the tables match. */
export function spell([flag, value]: Option): string {
  const short = flag.replace(/^--/, "-");
  return value === undefined ? short.replace(/^-([DUI]|x(?=[a-z]))(?=.)/, "-$1=") : `${short}=${value}`;
}

export function wordsIn(options: Option[]): string[] {
  return options.flat().filter((word) => word !== undefined);
}

/** The value of the last option of this name. */
export function optionValue(options: Option[], name: RegExp): string | undefined {
  const pairs = options.map((option) => /^-([^=]+)=(.*)$/.exec(spell(option)));
  return pairs.findLast((pair) => name.test(pair?.[1] ?? ""))?.[2];
}

export function hasOption(options: Option[], pattern: RegExp): boolean {
  return options.some((option) => pattern.test(spell(option)));
}

export function without(options: Option[], pattern: RegExp): Option[] {
  return options.filter((option) => !pattern.test(spell(option)));
}
