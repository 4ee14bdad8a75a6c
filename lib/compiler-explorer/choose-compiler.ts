import type { Facts } from "@/lib/analysis/types";
import { rocmKey } from "@/lib/catalog/rocm-versions";
import { dialectOf, hasOption, type Option, optionsOf, without, wordsIn } from "@/lib/compilers/arguments/options";
import { filterArguments } from "@/lib/compilers/filter-arguments";
import { commandIn } from "@/lib/compilers/read-commands";
import { defaultTriple, isNvidia } from "@/lib/compilers/target-arguments";
import type { Command } from "@/lib/compilers/types";

export interface ExplorerCompiler {
  language: string;
  id: string;
  options: string;
}

export type FailingBuild = Pick<Facts, "targets" | "rocmVersion" | "optLevel" | "tool"> & { command: string | null };

/** The ROCm releases in Compiler Explorer's etc/config/cuda.amazon.properties, oldest first. */
const ROCM_COMPILERS =
  "4.5.2 5.0.2 5.1.3 5.2.3 5.3.2 5.7.0 6.0.2 6.1.2 6.2.4 6.3.3 6.4.0 7.0.1 7.0.2 7.1.0 7.1.1 7.2.0 7.2.1 7.14.0 10.0.0".split(
    " ",
  );

/** Files and the choice of language and stage are Compiler Explorer's to set. */
const ITS_OWN = /^(?:\{file\}|-(?:[cSxI]|language|include|isystem|iquote|filetype|emit-llvm|fsyntax-only))(?:=|$)/;
/** A path says too much of the reporter's machine, and the flags are joined without quoting. */
const UNFIT_VALUE = /[/\\"'\s]/;

function flagsOf(command: Command): Option[] {
  return without(without(optionsOf(filterArguments(command)), ITS_OWN), UNFIT_VALUE);
}

/** The release itself, or else the nearest of its minor version, or else the next newer one. */
function rocmCompiler(version: string | null): string {
  const key = (version ? rocmKey(version) : null) ?? Number.POSITIVE_INFINITY;
  const sameMinor = ROCM_COMPILERS.filter((known) => `${version}.`.startsWith(known.replace(/\d+$/, "")));
  const choices = sameMinor.length > 0 ? sameMinor : ROCM_COMPILERS;
  const chosen = choices.find((known) => (rocmKey(known) ?? 0) >= key) ?? choices.at(-1) ?? "";
  return `hipclang-rocm-${chosen.split(".").reduce((id, part) => id * 100 + Number(part), 0)}`;
}

/** Null for a kind of file that is not opened there. Flags are kept only from a command of the same kind of tool. */
export function chooseCompiler(fileName: string, build: FailingBuild): ExplorerCompiler | null {
  const { rocmVersion, optLevel } = build;
  const [target] = build.targets;
  const isIr = /\.ll$/i.test(fileName);
  if (!isIr && !/\.(hip|cu)$/i.test(fileName)) return null;
  const command = commandIn(build.command ?? "");
  const irTool = (build.tool ?? command?.tool) === "opt" ? "opt" : "llc";
  const flags = command && dialectOf(command) === (isIr ? irTool : "driver") ? flagsOf(command) : [];
  const addUnless = (given: RegExp, flag: string | null | undefined): void => {
    if (flag && !hasOption(flags, given)) flags.push([flag]);
  };

  if (isIr) {
    addUnless(/^-(mtriple|march)/, target && `-mtriple=${defaultTriple(target)}`);
    addUnless(/^-mcpu/, target && `-mcpu=${target}`);
    addUnless(/^-O|^-p(asses)?=/, optLevel && `-${optLevel.replace(/[sz]/, "2")}`);
    return { language: "llvm", id: `${irTool}-assertions-trunk`, options: wordsIn(flags).join(" ") };
  }
  addUnless(/^-(offload-arch|cuda-gpu-arch|amdgpu-target)/, target && `--offload-arch=${target}`);
  addUnless(/^-O/, optLevel && `-${optLevel}`);
  // Its CUDA compiler comes with a target of its own.
  if (target && isNvidia(target)) flags.unshift(["--no-offload-arch=all"]);
  const isCuda = target ? isNvidia(target) : /\.cu$/i.test(fileName);
  return { language: "cuda", id: isCuda ? "cltrunk" : rocmCompiler(rocmVersion), options: wordsIn(flags).join(" ") };
}
