import { anyOf, sequence } from "../pattern";
import type { Segment } from "../segment/segment";

/** How a version is written says how far it can be trusted. */
export type VersionForm = "banner" | "path" | "package" | "field" | "words";

interface VersionFormat {
  form: VersionForm;
  /** Ends with the version, its first group. */
  pattern: RegExp;
  convert?: (printed: string) => string;
}

export interface VersionedProduct {
  /** A line without this holds none of the formats. */
  hint: RegExp;
  formats: VersionFormat[];
  field: Segment["field"];
  /** The version alone, as it stands in a field or later in a sentence. */
  bare: RegExp;
  isPlausible: (version: string) => boolean;
}

// HIP's versions have a build number in third place (6.2.41133) and are no releases.
const RELEASE = /(\d{1,2}\.\d{1,2}(?:\.\d{1,2})?)(?!\d|\.\d{3,}(?<!\.\d+\.\d+\.\d+))/;
const release = (lead: RegExp): RegExp => sequence([lead, RELEASE], "gi");
/** Packages and libraries append the release as one number: 60204 is 6.2.4. */
const unpack = (packed: string): string =>
  [packed.slice(0, -4), packed.slice(-4, -2), packed.slice(-2)].map(Number).join(".");

/** In triton-rocm 3.1.0 the version is Triton's. */
const NOT_A_PORT = /(?<!(?:triton|tensorflow|jax|cupy|onnxruntime|xformers|vllm)[-_])/;
const WORD = sequence([
  /(?<![a-z])/,
  NOT_A_PORT,
  /rocm|hip sdk|therock/,
  /(?:™|[ _-]?(?:version|release|ver\.?|stack|core|sdk|toolkit|platform|nightly|is|was|to|from|版本)){0,3}/,
]);
const DIRECTORY = anyOf([
  sequence([/[/\\-]/, NOT_A_PORT, /rocm(?:-rel|-llvm)?[-_/\\]{1,2}/]),
  /\/rocm|therock-|rocm\/core-/,
]);
const PACKAGES = {
  wheel: /\+rocm(?:sdk)?|\/whl\/(?:nightly\/)?rocm/,
  docker: /\brocm\/(?:(?:dev-|rocm-)[\w.-]{1,30}:|[\w.-]{1,30}:rocm)/,
  spack: /\bhip@|\/hip-(?=\d\.\d\.\d-)/,
  gentoo: /\b(?:dev-util|dev-libs|sci-libs)\/(?:roc|hip|miopen)[a-z-]{0,20}-/,
  debian: /\b(?:hipcc|libamdhip64-\w{1,3})(?::amd64)?[ /]{1,30}(?=[3-9]\.\d\.\d[-+~]\w)/,
  library: /\b(?:roc|hip|miopen)(?:blas|fft|sparse|solver|rand|prim|thrust|cub|-hip)[ -](?=\d\.\d\.\d-\d\b)/,
  nix: /-(?:clr|rocm-llvm-[a-z]{1,12})-/,
  distribution: sequence([
    /\brocm-(?:llvm|core|dev|libs|hip-\w+|opencl(?:-\w+)?|comgr|device-libs|sdk[\w-]*)|hip-runtime-amd|hip-devel|llvm-amdgpu|amdgpu-install/,
    /(?:[ @=/:_-]{1,30}|\.x86_64 +)v?/,
  ]),
};

export const ROCM: VersionedProduct = {
  hint: /roc|hip|amdgpu|clr|miopen|\.[4-7]0\d0\d/i,
  formats: [
    { form: "banner", pattern: release(/\broc-/) },
    { form: "package", pattern: release(anyOf(Object.values(PACKAGES))) },
    { form: "path", pattern: release(DIRECTORY) },
    { form: "package", pattern: /(?:\.so\.\d+\.\d+|\b\d{1,2}\.\d+\.\d+(?:\.\d+)?)\.([4-7]0\d0\d)\b/g, convert: unpack },
    { form: "words", pattern: release(sequence([WORD, /[\s:=@/*`("_-]{0,6}v?/])) },
    { form: "words", pattern: /(?<![\w+/-])rocm ?v?([1-7]|1\d)(?:\.x)?(?![\w-]|\.\d)/gi },
  ],
  field: "rocm",
  bare: sequence([/(?<![\w.])v?/, RELEASE], "g"),
  isPlausible: (version) => /^(?:[1-9]|1\d)(?:\.|$)/.test(version),
};

const MAJOR = /(\d{1,2})(?=(?:\.\d+){0,3}(?:git|jl|svn|rc\d)?(?![\da-zA-Z]))/;
const major = (lead: RegExp): RegExp => sequence([lead, MAJOR], "gi");

export const LLVM: VersionedProduct = {
  hint: /llvm|[cf]lang|ll[cd]|opt-/i,
  formats: [
    { form: "banner", pattern: major(/\b(?<!Apple )(?:clang|flang|flang-new|LLVM) version |\bLLD (?=\d+\.\d)/) },
    {
      form: "path",
      pattern: major(/lib(?:LLVM\w{0,30}|clang-cpp)(?:-|\.so\.(?!1\b))|[/\\]lib(?:64)?[/\\]{1,2}clang[/\\]{1,2}/),
    },
    {
      form: "path",
      pattern: major(
        /(?<!rocm-|rocm-llvm-|amdgpu-|spirv-)\b(?:clang(?:\+\+)?|flang(?:-new)?|llc|opt|lld|llvm(?:org|-project|-toolchain)?)-|\/llvm[/@]?/,
      ),
    },
    {
      form: "words",
      pattern: major(
        /(?<![\w-])(?<!Apple |rocm )(?:llvm|clang(?:\+\+)?|flang)(?:\/(?:llvm|clang))?(?: (?:version|release|trunk|main))?[ (@]{0,2}v?/,
      ),
    },
  ],
  field: "llvm",
  bare: sequence([/(?<![\w.#-])v?/, MAJOR], "g"),
  isPlausible: (version) => Number(version) >= 3 && Number(version) <= 40,
};
