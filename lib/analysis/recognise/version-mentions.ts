import { findAll } from "../pattern";
import { oncePerLine } from "../segment/once-per-line";
import type { Segment } from "../segment/segment";
import { LLVM, ROCM, type VersionedProduct, type VersionForm } from "./version-formats";

export interface VersionMention {
  version: string;
  form: VersionForm;
  start: number;
  end: number;
}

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
function findVersionMentions(line: Segment, product: VersionedProduct): VersionMention[] {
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

type Finder = (line: Segment) => VersionMention[];
export const findRocmMentions: Finder = oncePerLine((line) => findVersionMentions(line, ROCM));
export const findLlvmMentions: Finder = oncePerLine((line) => findVersionMentions(line, LLVM));
