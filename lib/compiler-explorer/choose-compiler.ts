import type { Facts } from "@/lib/analysis/types";
import { rocmKey } from "@/lib/catalog/rocm-versions";
import { wordsOf } from "@/lib/compilers/command-line";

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

const VALUE_FOLLOWS =
  /^(?:-(?:mllvm|Xclang|target|D|U|[xoI]|include|isystem|M[FTQJ])|--?(?:mcpu|mtriple|march|mattr|passes))$/;
/** Files, outputs and the choice of language and stage are Compiler Explorer's to set. */
const LEFT_OUT = /^(?:-[cSE]$|-[xoILlM]|-W[lap],|-include|-isystem|--?(?:filetype|save-temps|emit-llvm))|\/|^[^-]/;

function flagsOf(command: string): string[] {
  const words = wordsOf(command).slice(1);
  const flags: string[] = [];
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    const flag = VALUE_FOLLOWS.test(word) ? `${word} ${words.shift() ?? ""}` : word;
    if (!LEFT_OUT.test(flag) && !/["'\\]/.test(flag)) flags.push(flag);
  }
  return flags;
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
  const {
    targets: [target],
    rocmVersion,
    optLevel,
    tool,
    command,
  } = build;
  const isIr = /\.ll$/i.test(fileName);
  if (!isIr && !/\.(hip|cu)$/i.test(fileName)) return null;
  const program = /^(?:\S*\/)?(llc|opt|(?:amd)?clang|hipcc)\b/.exec(command ?? "")?.[1];
  const isOwnKind =
    program !== undefined && isIr === ["llc", "opt"].includes(program) && !/ -cc1\b/.test(command ?? "");
  const flags = isOwnKind ? flagsOf(command ?? "") : [];
  const addUnless = (given: RegExp, flag: string | null | undefined): void => {
    if (flag && !flags.some((known) => given.test(known))) flags.push(flag);
  };
  const isNvidia = target?.startsWith("sm_");

  if (isIr) {
    addUnless(/^--?(mtriple|march)/, target && `-mtriple=${isNvidia ? "nvptx64-nvidia-cuda" : "amdgcn-amd-amdhsa"}`);
    addUnless(/^--?mcpu/, target && `-mcpu=${target}`);
    addUnless(/^-O|^--?passes/, optLevel && `-${optLevel.replace(/[sz]/, "2")}`);
    return { language: "llvm", id: `${tool === "opt" ? "opt" : "llc"}-assertions-trunk`, options: flags.join(" ") };
  }
  addUnless(/^--(offload-arch|cuda-gpu-arch|amdgpu-target)/, target && `--offload-arch=${target}`);
  addUnless(/^-O/, optLevel && `-${optLevel}`);
  // Its CUDA compiler comes with a target of its own.
  if (isNvidia) flags.unshift("--no-offload-arch=all");
  const isCuda = isNvidia ?? /\.cu$/i.test(fileName);
  return { language: "cuda", id: isCuda ? "cltrunk" : rocmCompiler(rocmVersion), options: flags.join(" ") };
}
