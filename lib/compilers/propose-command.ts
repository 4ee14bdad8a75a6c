import { processorId } from "@/lib/catalog/targets";
import { carryOver } from "./arguments/carry-over";
import { dialectOf, FILE, hasOption, type Option, optionsOf, optionValue, without, wordsIn } from "./arguments/options";
import { toolOf, wordsOf } from "./command-line";
import { filterArguments } from "./filter-arguments";
import { declaredProcessors, declaredTriple } from "./ir-text";
import { HEAD_BYTES, isPreprocessed, isSource, sourceLanguage } from "./languages";
import {
  defaultTriple,
  GPU_TRIPLE,
  targetsIn,
  tripleIn,
  withoutProcessors,
  withTargetPlaceholder,
} from "./target-arguments";
import type { Command, InputFile, Language } from "./types";

export { formatCommand, parseCommandLine } from "./command-line";
export { targetsIn, withTargetPlaceholder } from "./target-arguments";

export interface Hints {
  file: InputFile;
  /** The text of the crash script that clang wrote with the file. */
  script: string | null;
  dump: { command: string | null; tool: string | null; targets: string[]; optLevel: string | null };
}

/** Known to every LLVM since 13. */
const DEFAULT_TARGETS = { amd: "gfx90a", nvidia: "sm_80" };
const CLANG_LANGUAGES: Partial<Record<Language, string>> = { opencl: "cl", ir: "ir", bitcode: "ir" };
/** These put code generation off until link time, or leave it out. */
const SKIPS_BACK_END = /^-(?:fgpu-rdc|fcuda-rdc|flto|foffload-lto|emit-llvm|fsyntax-only)/;

function commandIn(line: string): Command | null {
  const words = wordsOf(line);
  const start = words.findIndex((word) => toolOf(word) !== null || /^%clang|(?:^|[/.])lld(?:-\d+)?$/.test(word));
  const [program, args] = [words[start], words.slice(start + 1)];
  if (program === undefined) return null;
  if (program.startsWith("%")) return { tool: "clang", args: program === "%clang_cc1" ? ["-cc1", ...args] : args };
  const tool = toolOf(program);
  if (tool) return { tool, args };
  // The linker runs the back end, and is given its flags in these two ways.
  const forwarded = args.flatMap((word, index) => {
    const flag = args[index - 1] === "-mllvm" ? word : /^--?plugin-opt=(.+)/.exec(word)?.[1];
    return flag ? [flag.replace(/^-*/, "-")] : [];
  });
  return { tool: "llc", args: forwarded };
}

/** The driver's arguments suit any version, where the -cc1 line suits one. But only that says which job crashed. */
function scriptCommands(script: string): { driver: Command | null; job: Command | null } {
  const driverArgs = /^# Driver args: (.*)$/m.exec(script)?.[1];
  const last = script.split(/\r?\n/).findLast((line) => /^\s*[^#\s]/.test(line));
  return { driver: driverArgs ? { tool: "clang", args: wordsOf(driverArgs) } : null, job: commandIn(last ?? "") };
}

/** IR has its attributes last. */
function endsOf({ bytes }: InputFile): string {
  const tail = Math.max(HEAD_BYTES, bytes.length - 16 * HEAD_BYTES);
  return `${bytes.toString("latin1", 0, HEAD_BYTES)}\n${bytes.toString("latin1", tail)}`;
}

function forIr(hint: Command | null, language: Language, text: string, target: string, dump: Hints["dump"]): Command {
  const tool = language !== "mir" && (hint?.tool ?? dump.tool) === "opt" ? "opt" : "llc";
  const options = hint?.tool === tool ? optionsOf(hint) : carryOver(hint, "llc");
  const hinted = hint?.tool === "clang" ? tripleIn(optionsOf(hint)) : undefined;
  const triple = [declaredTriple(text), hinted].find((each) => GPU_TRIPLE.test(each ?? "")) ?? defaultTriple(target);
  if (!hasOption(options, /^-m(?:triple|arch)=/)) options.unshift([`-mtriple=${triple}`]);
  const level = hint ? undefined : /^O[0-3]$/.exec(dump.optLevel ?? "")?.[0];
  if (level) options.push([`-${level}`]);
  const hasWork = without(options, /^-(?:m(?:triple|arch|cpu|attr)=|S$|disable-output|\{file)|^[^-]/).length > 0;
  if (tool === "opt" && !hasWork) options.push(["-O2"]);
  return { tool, args: wordsIn(options) };
}

function forSource(
  hint: Command | null,
  job: Command | null,
  language: Language,
  text: string,
  target: string,
  level: string | null,
): Command {
  const jobOptions = job ? optionsOf(job) : [];
  const named = [jobOptions, hint ? optionsOf(hint) : []].map((options) => optionValue(options, /^x$/)).find(Boolean);
  const isPlain = language === "c" || language === "c++";
  const isOffloaded =
    hint !== null &&
    hasOption(optionsOf(hint), /^-(?:offload-arch|cuda-gpu-arch)=/) &&
    !hasOption(optionsOf(hint), /^-fopenmp/);
  const dialect = /^(?:hip|cuda|cl)/.exec(named ?? "")?.[0];
  const x =
    (job || isPlain ? dialect : undefined) ??
    (isPlain && isOffloaded ? "hip" : (CLANG_LANGUAGES[language] ?? language));
  // OpenMP's device job cannot be asked of the driver alone.
  if (job && hasOption(jobOptions, /^-fopenmp$/) && GPU_TRIPLE.test(tripleIn(jobOptions) ?? "") && !dialect) {
    return { tool: "clang", args: wordsIn(without(jobOptions, /^-emit-llvm/)) };
  }

  const given = hint && dialectOf(hint) === "driver" ? optionsOf(hint) : carryOver(hint, "clang");
  const options = without(
    without(withoutProcessors(given), SKIPS_BACK_END),
    /^-x=|^-(?:cuda|offload)-\w+-only|^\{file/,
  );
  const lead: Option[] = [["-x", x]];
  if (x === "hip" || x === "cuda") {
    const isHostJob = job !== null && !GPU_TRIPLE.test(tripleIn(jobOptions) ?? "amdgcn");
    lead.push([isHostJob ? "--cuda-host-only" : "--cuda-device-only"]);
    if (isPreprocessed(text) && !hasOption(options, /^-nogpuinc/)) lead.push(["-nogpuinc"]);
  } else if (!tripleIn(options)) lead.push([`--target=${defaultTriple(target)}`]);
  if (!hasOption(options, /^-O/) && (level || !job)) options.push([`-${level ?? "O2"}`]);
  return {
    tool: "clang",
    args: wordsIn([...lead, ...(isPreprocessed(text) ? without(options, /^-include=/) : options)]),
  };
}

/** The command most likely to show the failure again, on any version. Nothing in the hints is ever run. */
export function proposeCommand({ file, script, dump }: Hints): Command & { targets: string[] } {
  const language = sourceLanguage(file.name, file.bytes) ?? "c++";
  const text = language === "bitcode" ? "" : endsOf(file);
  const { driver, job } = scriptCommands(script ?? "");
  const runLine = /^[ \t]{0,8}(?:;|#|\/\/) ?RUN: ((?:.*\\\r?\n)*.*)/m.exec(text)?.[1]?.replace(/\\\r?\n.*?RUN:/g, " ");
  const others = [dump.command, runLine].flatMap((line) => commandIn(line ?? "") ?? []);
  const fits = ({ tool }: Command): boolean => (tool === "clang") === isSource(language);
  const raw = driver ?? job ?? others.find(fits) ?? others[0];
  const hint = raw ? filterArguments(raw) : null;

  const isForNvidia =
    language === "cuda" || /target triple = "nvptx|llvm\.nvvm\.|__nvvm_/.test(text) || /nvptx/.test(`${hint?.args}`);
  const candidates = [job ? targetsIn(job) : [], dump.targets, hint ? targetsIn(hint) : [], declaredProcessors(text)];
  const found = candidates
    .map((names) => names.filter((name) => processorId(name) !== null))
    .find((names) => names.length > 0);
  const targets = found ?? [DEFAULT_TARGETS[isForNvidia ? "nvidia" : "amd"]];
  const [target = ""] = targets;

  const command = isSource(language)
    ? forSource(hint, job && filterArguments(job), language, text, target, dump.optLevel)
    : forIr(hint, language, text, target, dump);
  const { tool, args } = filterArguments(withTargetPlaceholder(command));
  return { tool, args: [...args.filter((word) => word !== FILE), FILE], targets };
}
