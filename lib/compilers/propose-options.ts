import { carryOver } from "./arguments/carry-over";
import { dialectOf, hasOption, type Option, optionsOf, optionValue, without } from "./arguments/options";
import { clangLanguage } from "./driver-options";
import { declaredTriple } from "./ir-text";
import { isPreprocessed } from "./languages";
import { defaultTriple, GPU_TRIPLE, isNvidia, tripleIn, withoutProcessors } from "./target-arguments";
import type { Command, Language } from "./types";

export interface Clues {
  language: Language;
  /** The start and the end of the file. */
  text: string;
  /** The command to start from, filtered. It may be another tool's. */
  hint: Command | null;
  /** The -cc1 line of the file's crash script. */
  job: Command | null;
  target: string;
  optLevel: string | null;
}

/** These put code generation off until link time, or leave it out. */
const SKIPS_BACK_END = /^-(?:fgpu-rdc|fcuda-rdc|flto|foffload-lto|emit-llvm|fsyntax-only)/;
const CHOSEN_AFRESH = /^-x=|^-[Sc]$|^-(?:cuda|offload)-\w+-only/;
const NO_WORK_FOR_OPT = /^-(?:m(?:triple|arch|cpu|attr)=|S$|disable-output)|^[^-]/;

function optionsIn(command: Command | null): Option[] {
  return command ? optionsOf(command) : [];
}

export function proposeForIr(tool: "llc" | "opt", { language, text, hint, target, optLevel }: Clues): Option[] {
  const hinted = optionsIn(hint);
  const options = hint?.tool === tool ? hinted : carryOver(hint, "llc");
  const triple = [declaredTriple(text), tripleIn(hinted)].find((each) => GPU_TRIPLE.test(each ?? ""));
  // Bitcode has its own, which only a compiler can read.
  if (language !== "bitcode" && !hasOption(options, /^-m(?:triple|arch)=/))
    options.unshift([`-mtriple=${triple ?? defaultTriple(target)}`]);
  if (!hint && /^O[0-3]$/.test(optLevel ?? "")) options.push([`-${optLevel}`]);
  if (tool === "opt" && without(options, NO_WORK_FOR_OPT).length === 0) options.push(["-O2"]);
  // Inline assembly is read only on the way to an object file, of which PTX has none.
  if (tool === "llc" && hasOption(hinted, /^-(?:c|emit-obj)$/)) options.push(["-filetype=obj"]);
  return isNvidia(target) ? without(options, /^-filetype=obj$/) : options;
}

/** clang's name for the language. A .cpp file may be anything, and a .cu file is often compiled as HIP. */
function languageFor({ language, hint, job, target }: Clues): string {
  const named = [job, hint].map((command) => optionValue(optionsIn(command), /^x$/)).find(Boolean);
  const dialect = /^(?:hip|cuda|cl)/.exec(named ?? "")?.[0];
  if (job && dialect) return dialect;
  const offloading = isNvidia(target) ? "cuda" : "hip";
  if (language === "hip" || language === "cuda") return offloading;
  if (language === "opencl") return clangLanguage(language);
  const hinted = optionsIn(hint);
  const isOffloaded = hasOption(hinted, /^-(?:offload-arch|cuda-gpu-arch)=/) && !hasOption(hinted, /^-fopenmp/);
  return dialect ?? (isOffloaded ? offloading : language);
}

export function proposeForSource(clues: Clues): Option[] {
  const { text, hint, job, target, optLevel } = clues;
  const x = languageFor(clues);
  const jobOptions = optionsIn(job);
  const isHostJob = !GPU_TRIPLE.test(tripleIn(jobOptions) ?? defaultTriple(target));
  // OpenMP's device job cannot be asked of the driver alone.
  if (/^c(?:\+\+)?$/.test(x) && hasOption(jobOptions, /^-fopenmp$/) && !isHostJob)
    return without(jobOptions, SKIPS_BACK_END);

  const given = hint && dialectOf(hint) === "driver" ? optionsOf(hint) : carryOver(hint, "clang");
  let options: Option[] = [["-x", x], ...without(without(withoutProcessors(given), SKIPS_BACK_END), CHOSEN_AFRESH)];
  if (isPreprocessed(text)) options = without(options, /^-include=/);
  if (x === "hip" || x === "cuda") {
    options.push([isHostJob ? "--cuda-host-only" : "--cuda-device-only"]);
    if (isPreprocessed(text) && !hasOption(options, /^-nogpuinc$/)) options.push(["-nogpuinc"]);
  } else if (!tripleIn(options)) options.push([`--target=${defaultTriple(target)}`]);
  if (!hasOption(options, /^-O/) && (optLevel || !job)) options.push([`-${optLevel ?? "O2"}`]);
  return [...options, [hasOption(optionsIn(hint), /^-(?:c|emit-obj)$/) ? "-c" : "-S"]];
}
