import { findAll, sequence } from "../pattern";
import type { Segment } from "../segment/segment";

/** How a version is written says how far it can be trusted. */
export type VersionForm = "banner" | "path" | "package" | "field" | "words";

export interface VersionMention {
  version: string;
  form: VersionForm;
  start: number;
  end: number;
}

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

export const ROCM: VersionedProduct = {
  hint: /roc|hip|amdgpu|clr|miopen|\.[4-7]0\d0\d/i,
  formats: [
    { form: "banner", pattern: release(/\broc-/) },
    { form: "package", pattern: release(/\+rocm(?:sdk)?|\/whl\/(?:nightly\/)?rocm/) },
    { form: "path", pattern: release(/(?:[/\\-]rocm(?:-rel|-llvm)?[-_/\\]{1,2}|\/rocm|therock-|rocm\/core-)/) },
    {
      form: "package",
      pattern: release(
        /\brocm\/[\w.-]{1,30}:(?:rocm)?|\bhip@|\/hip-(?=\d\.\d\.\d-)|\b(?:dev-util|dev-libs|sci-libs)\/(?:roc|hip|miopen)[a-z-]{0,20}-|-(?:clr|rocm-llvm-[a-z]{1,12})-|\b(?:rocm-(?:llvm|core|dev|libs|hip-\w+|opencl-\w+|device-libs|sdk[\w-]*)|hip-runtime-amd|hip-devel|llvm-amdgpu)(?:[ @=/:_-]{1,30}|\.x86_64 +)v?/,
      ),
    },
    { form: "package", pattern: /(?:\.so\.\d+\.\d+|\b\d+\.\d+\.\d+(?:\.\d+)?)\.([4-7]0\d0\d)\b/g, convert: unpack },
    {
      form: "words",
      pattern: release(
        /(?<![a-z])(?:rocm|hip sdk)(?:™|[ _-]?(?:version|release|ver\.?|stack|sdk|nightly|is|was|to|from|版本)){0,3}[\s:=@/*`("_-]{0,6}v?/,
      ),
    },
    { form: "words", pattern: /(?<![\w+/-])rocm ?v?([1-7]|1\d)(?:\.x)?(?![\w-]|\.\d)/gi },
  ],
  field: "rocm",
  bare: sequence([/(?<![\w.])v?/, RELEASE], "g"),
  isPlausible: (version) => /^(?:[1-9]|1\d)(?:\.|$)/.test(version),
};

const MAJOR = /(\d{1,2})(?=(?:\.\d+){0,3}(?:git|jl|svn|rc\d)?(?![\da-z]))/;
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

/** A number after these words continues the talk of the product that was named before it. */
const CONTINUES =
  /(?:\b(?:in|on|with|to|and|or|since|from|under|until|but|not|than|while|using|version|release)|[,.;(/>→])\s{0,2}(?:the )?$|^[-*| ]{0,3}$/i;
const OTHER_PRODUCT =
  /\b(?:ubuntu|debian|fedora|rhel|kernel|linux|python|(?:py)?torch|triton|cuda|gcc|cmake|mesa|driver|vllm|jax|tensorflow|julia|hip|rocm|llvm|clang)\b/gi;
const IS_QUANTITY =
  /^ ?(?:%|x\b|[kmg]i?b\b|m?s\b|sec|min|hour|times|[a-z]+s\b(?<!works|fails|crashes|is|was|has|does|builds|compiles|passes|gives|breaks))/i;

function standsAlone(before: string, text: string, end: number): boolean {
  return CONTINUES.test(before) && !IS_QUANTITY.test(text.slice(end, end + 20));
}

function continuations(line: Segment, product: VersionedProduct, named: VersionMention[]): VersionMention[] {
  return findAll(product.bare, line.text)
    .slice(0, 40)
    .flatMap((match): VersionMention[] => {
      const [start, end] = [match.index, match.index + match[0].length];
      const previous = named.findLast((mention) => mention.form === "words" && mention.end <= start);
      if (
        !previous ||
        start - previous.end > 200 ||
        named.some((mention) => mention.start < end && start < mention.end)
      )
        return [];
      const between = line.text.slice(previous.end, start);
      const continues =
        between !== "." && standsAlone(between, line.text, end) && findAll(OTHER_PRODUCT, between).length === 0;
      return continues ? [{ version: match[1] ?? "", form: "words", start, end }] : [];
    });
}

/** Every version of one product that a line gives, whatever the line says of it. */
export function findVersionMentions(line: Segment, product: VersionedProduct): VersionMention[] {
  const isField = line.field === product.field;
  const mentions: VersionMention[] = [];
  for (const { form, pattern, convert } of product.hint.test(line.text) ? product.formats : []) {
    for (const match of findAll(pattern, line.text).slice(0, 16)) {
      const printed = match[1] ?? "";
      const end = match.index + match[0].length;
      if (mentions.some((other) => other.end === end)) continue;
      const start = form === "words" ? match.index : end - printed.length;
      mentions.push({
        version: convert?.(printed) ?? printed,
        form: isField && form === "words" ? "field" : form,
        start,
        end,
      });
    }
  }
  if (isField && mentions.length === 0) {
    const value = findAll(product.bare, line.text).find(({ index }) => index >= line.valueStart);
    if (value && findAll(OTHER_PRODUCT, line.text.slice(line.valueStart, value.index)).length === 0) {
      mentions.push({ version: value[1] ?? "", form: "field", start: value.index, end: value.index + value[0].length });
    }
  }
  if (line.role === "prose" && mentions.length > 0) mentions.push(...continuations(line, product, mentions));
  return mentions.filter(({ version }) => product.isPlausible(version)).sort((a, b) => a.start - b.start);
}

/** Versions that a sentence gives without the product's name, and that the text has with it elsewhere. */
export function findRepeats(line: Segment, product: VersionedProduct, known: Set<string>): VersionMention[] {
  return findAll(product.bare, line.text).flatMap((match): VersionMention[] => {
    const [version = "", start, end] = [match[1], match.index, match.index + match[0].length];
    const isRepeat = known.has(version) && standsAlone(line.text.slice(Math.max(start - 12, 0), start), line.text, end);
    return isRepeat ? [{ version, form: "words", start, end }] : [];
  });
}
