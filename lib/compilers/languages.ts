import { isBitcode } from "@/lib/archives/detect-format";
import type { Language } from "./types";

/** How much of a file is read to learn what it is. */
export const HEAD_BYTES = 64 * 1024;

export const EXTENSIONS: Record<Language, string> = {
  ir: "ll",
  bitcode: "bc",
  mir: "mir",
  hip: "hip",
  cuda: "cu",
  opencl: "cl",
  c: "c",
  "c++": "cpp",
};

const BY_EXTENSION = new Map<string, Language>([
  ...Object.entries(EXTENSIONS).map(([language, extension]) => [extension, language] as [string, Language]),
  ...Object.entries({ llir: "ir", hipi: "hip", cui: "cuda", i: "c", ii: "c++", cc: "c++", cxx: "c++" } as const),
]);
const BY_INFO = new Map<string, Language>([
  ...BY_EXTENSION,
  ...Object.entries({ llvm: "ir", "llvm-ir": "ir", ir: "ir", cuda: "cuda", opencl: "opencl", "c++": "c++" } as const),
]);

const LINE_MARKER = /^# \d+ "/m;
const IR = /^[ \t]{0,8}(?:define [^\n@]{1,300}@[^\n]{1,4000}\{|@[\w.$"]{1,300} = [^\n]{0,200}\b(?:global|constant) )/m;
const MIR = /^name: [\s\S]{0,20000}?^body: {1,40}\|/m;
const OPENCL = /\b(?:__kernel|kernel) {1,8}(?:void|__attribute__)/;
const OFFLOADED =
  /\b__(?:global|device)__\b|__attribute__ ?\(\((?:global|device)\)\)|\b(?:hip|cuda)_runtime|__clang_(?:hip|cuda)_/;
const HIP = /\bhip_runtime|__clang_hip_|__builtin_amdgcn_|\bhip[A-Z]/;
const CUDA = /\bcuda_runtime|__clang_cuda_runtime|__nvvm_|\bcuda[A-Z]/;
const GPU_BUILTIN = /\b__builtin_amdgcn_|\b__nvvm_/;
const PRINTED =
  /^(?:\$ |Stack dump:|LLVM ERROR|PLEASE submit|[^\s"/;]{1,300}(?: fatal)? (?:error|warning): |(?:fatal )?error: )/m;

function extensionOf(name: string): string {
  return /\.(\w+)$/.exec(name.toLowerCase().replace(/\.txt$/, ""))?.[1] ?? "";
}

export function hasSourceExtension(name: string): boolean {
  return BY_EXTENSION.has(extensionOf(name));
}

export function isSource(language: Language): boolean {
  return !["ir", "bitcode", "mir"].includes(language);
}

/** Whether its headers are in it already, as in what clang's crash handler writes. */
export function isPreprocessed(text: string): boolean {
  return LINE_MARKER.test(text);
}

function gpuDialect(text: string): Language | null {
  if (OFFLOADED.test(text)) return CUDA.test(text) && !HIP.test(text) ? "cuda" : "hip";
  return OPENCL.test(text) ? "opencl" : null;
}

/** Null for a file that cannot be run. `head` is its start: HEAD_BYTES are enough. */
export function sourceLanguage(name: string, head: Buffer): Language | null {
  const extension = extensionOf(name);
  const named = BY_EXTENSION.get(extension);
  if (!named) return null;
  if (isBitcode(head)) return "bitcode";
  if (named !== "c" && named !== "c++") return named;
  const text = head.toString("latin1", 0, HEAD_BYTES);
  const isForCompiler = /^ii?$/.test(extension) || isPreprocessed(text) || GPU_BUILTIN.test(text);
  return gpuDialect(text) ?? (isForCompiler ? named : null);
}

function blockLanguage(label: string, text: string): Language | null {
  if (PRINTED.test(text)) return null;
  if (MIR.test(text)) return "mir";
  if (IR.test(text)) return "ir";
  const named = BY_INFO.get(label);
  const isUnlabelled = ["", "text", "txt"].includes(label);
  if (!(named ? isSource(named) : isUnlabelled) || !/\{[^{}]*\}/.test(text)) return null;
  if (named && named !== "c" && named !== "c++") return named;
  return gpuDialect(text) ?? (GPU_BUILTIN.test(text) ? (named ?? "c++") : null);
}

/** The name under which a fenced block is run. People label logs as code and code as nothing, so the text decides. */
export function blockFileName(info: string, text: string): string | null {
  const [label = ""] = info
    .trim()
    .toLowerCase()
    .split(/[\s,{]/, 1);
  const language = blockLanguage(label, text.slice(0, HEAD_BYTES));
  return language && `block.${EXTENSIONS[language]}`;
}
