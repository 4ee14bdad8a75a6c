import { anyOf, findAll, sequence } from "../pattern";
import { outcomeAt } from "../prose/outcome";
import type { Segment } from "../segment/segment";
import type { Details } from "../types";
import type { Report } from "./report";

const MAX_COMMAND_LENGTH = 8_000;
const MAX_FLAGS = 30;

const NOTABLE_FLAG = sequence(
  [
    /(?<=^|\s)/,
    anyOf([
      /-mllvm[ =]\S{1,100}|-g(?:gdb|line-tables-only|dwarf)?(?:-?[1-5])?|-G|-lineinfo|-debug-info-kind=\S{1,30}/,
      /-f(?:offload-)?lto(?:=\w{1,10})?|-fgpu-rdc|-rdc=true|-fopenmp|-fsycl|-ffast-math|--?use_fast_math|-fsanitize=\S{1,60}/,
      /--?(?:global-isel|verify-machineinstrs|enable-new-pm|save-temps)(?:=\w{1,10})?|--?(?:amdgpu|nvptx)-(?!target)[\w=-]{1,80}/,
      /-m(?:no-)?(?:wavefrontsize64|cumode|unsafe-fp-atomics)|-mcode-object-version=\d|--?(?:run-pass|passes)[ =]\S{1,100}/,
    ]),
    /(?=\s|$)/,
  ],
  "g",
);
/** The driver adds this to every device compilation. */
const ALWAYS_PRESENT = "-amdgpu-internalize-symbols";

/** Strongest first. nvidia-smi's "CUDA Version" is what the driver could run, and is left out. */
const CUDA_VERSIONS = [
  /Cuda compilation tools, release (\d{1,2}\.\d)/,
  /CUDA (?:runtime|toolkit)(?: version)?\W{1,4}(\d{1,2}\.\d)|CUDA used to build PyTorch\W{1,20}(\d{1,2}\.\d)/i,
  /[/\\]cuda[-/\\]v?(\d{1,2}\.\d)/i,
  /(?<!Driver Version: [\d.]{1,12} {1,10}|latest \w{0,9} ?supported )\bcuda(?: version)?[ :=]{0,3}v?(\d{1,2}\.\d)/i,
];
const CUDA_WHEEL = /\+cu(\d\d)(\d)\b/;

const FRAMEWORKS: Record<string, string> = {
  torch: "PyTorch",
  pytorch: "PyTorch",
  triton: "Triton",
  vllm: "vLLM",
  sglang: "SGLang",
  jax: "JAX",
  tensorflow: "TensorFlow",
  iree: "IREE",
  mesa: "Mesa",
  julia: "Julia",
  rustc: "Rust",
  kokkos: "Kokkos",
  migraphx: "MIGraphX",
  cupy: "CuPy",
  numba: "Numba",
  blender: "Blender",
};
const FRAMEWORK = sequence(
  [
    /(?<![a-z])/,
    `(${Object.keys(FRAMEWORKS).join("|")})`,
    /(?:-(?:windows|rocm|base-compiler|compiler))?(?: ?(?:version|版本))?[\s:=@-]{1,30}v?(\d{1,4}\.\d{1,3}(?:\.\d{1,3})?)/,
  ],
  "gi",
);

const DOTTED_NUMBER = /\d\.\d/;
const BANNER_COMMIT = /(?:[cf]lang|LLVM) version \d[^(]{0,40}\([^()]{0,300}? ([\da-f]{7,40})(?:\+PATCHED:\w+)?\)/;
const STATED_COMMIT =
  /\b(?:llvm|llvm-project|trunk|main)\b[^.]{0,20}?(?:\bat|@|commit|revision)[ :`(]{0,3}([\da-f]{7,40})\b/i;

function firstStated(segments: Segment[], pattern: RegExp): string[] | null {
  for (const line of segments) {
    const { text, role } = line;
    const match = pattern.exec(text);
    if (!match || role === "source") continue;
    const outcome = role === "prose" ? outcomeAt(line, match.index, match.index + match[0].length) : null;
    if (outcome !== "works" && outcome !== "aside") return match.slice(1).filter(Boolean);
  }
  return null;
}

function cudaVersion(segments: Segment[]): string | null {
  const lines = segments.filter(({ text }) => /cuda|\+cu\d/i.test(text));
  for (const pattern of [...CUDA_VERSIONS, CUDA_WHEEL]) {
    const parts = firstStated(lines, pattern);
    if (parts) return parts.join(".");
  }
  return null;
}

function frameworks(segments: Segment[]): Details["frameworks"] {
  const versions = new Map<string, string>();
  for (const { text } of segments.filter((line) => line.role !== "frame" && DOTTED_NUMBER.test(line.text))) {
    for (const [, key = "", version = ""] of findAll(FRAMEWORK, text)) {
      const name = FRAMEWORKS[key.toLowerCase()];
      if (name && !versions.has(name)) versions.set(name, version);
    }
  }
  return [...versions].map(([name, version]) => ({ name, version }));
}

/** The facts that are kept and shown but not scored against each other. */
export function resolveDetails(report: Report): Omit<Details, "targetFeatures"> {
  const segments = report.segments.filter((line) => !report.workingLines.has(line));
  const commands = [report.crash?.command, report.typedCommand].flatMap((command) => command?.text ?? []);
  const flags = commands
    .flatMap((command) => findAll(NOTABLE_FLAG, command.replace(/["']/g, "")))
    .map(([flag]) => (flag.startsWith("-debug-info-kind") ? "-g" : flag))
    .filter((flag) => !flag.endsWith(ALWAYS_PRESENT));
  const prose = segments.filter(({ role }) => role === "prose");
  return {
    cudaVersion: cudaVersion(segments),
    frameworks: frameworks(segments),
    compilerCommit: (firstStated(segments, BANNER_COMMIT) ?? firstStated(prose, STATED_COMMIT))?.[0] ?? null,
    command: commands[0]?.slice(0, MAX_COMMAND_LENGTH) ?? null,
    flags: [...new Set(flags)].slice(0, MAX_FLAGS),
  };
}
