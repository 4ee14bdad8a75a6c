import { couldBeRocmRelease } from "../../catalog/rocm-versions";
import { anyOf, findAll, sequence } from "../pattern";
import { findTargetMentions } from "../recognise/target-mentions";
import { findLlvmMentions, findRocmMentions } from "../recognise/version-mentions";
import { oncePerLine } from "../segment/once-per-line";
import type { Segment } from "../segment/segment";
import type { Span } from "../types";

export const AXES = ["target", "rocmVersion", "llvmMajor", "optLevel"] as const;
export type Axis = (typeof AXES)[number];

/** One part of a set-up, and where its line names it. */
export interface Mention extends Span {
  axis: Axis;
  value: string;
  line: Segment;
  /** A number that only its context makes a release of ROCm. */
  isBare?: boolean;
}

const MAX_PER_LINE = 48;
const LEVEL = /(?<![\w/-])(?:-?O([0-3z])|-O(s))(?![\w-]|\.\w)/g;
const NUMBER = /(?<![\w.+=#$/-])v?(\d{1,2}\.\d{1,2}(?:\.\d{1,2})?)(?:-\d{1,3})?(?![\w%]|\.\w|\+[a-z])/g;
const UNIT = /^ ?(?:%|x\b|[kmgt]i?b\b|[mnuµ]?s\b|sec|min|hour|days|times|[gt]flop|[gm]hz|tok|it\/|kernel|driver)/i;
const WORD_BEFORE = /([a-z][\w+#.-]*)[ :=(`*]{1,4}$/i;
/** After any other word, a number is that word's version: "Ubuntu 24.04", "section 5.2". */
const LEADS_TO_RELEASE = sequence(
  [
    /^/,
    anyOf([
      /in|on|with|to|since|from|under|until|till|for|of|at|through|before|after|between|vs|except|unlike|than|against/,
      /and|or|nor|but|not|while|whereas|then|though|although|however|so|because|as|when|if|where|neither|either|both/,
      /the|that|me|us|one|plain|stock|latest|current|new|old|same|also|even|only|still|now|here|too|yes|no|fyi|edit|\w+ly/,
      /is|was|it's|use|run|ran|try|have|got|confirm|update|upgrade|\w{2,}(?:ed|ing)|release|version|image|container/,
      /good|bad|ok|fine|works?|fails?|broken|pass|passes|affects|crash|crashes/,
    ]),
    /$/,
  ],
  "i",
);
const OTHER_VERSIONED =
  /\b(?:kernel|linux|python|(?:py)?torch|triton|cuda|gcc|cmake|mesa|driver|vllm|jax|tensorflow|julia|blender|hip|rhel|llvm|clang)(?: version)?[ :=v-]{1,3}(\d{1,2})\.\d/gi;

function isRelease(text: string, { index, 0: whole, 1: version = "" }: RegExpExecArray, named: Mention[]): boolean {
  if (!couldBeRocmRelease(version) || UNIT.test(text.slice(index + whole.length, index + whole.length + 12)))
    return false;
  const before = text.slice(Math.max(index - 200, 0), index);
  const word = WORD_BEFORE.exec(before.slice(-40).replace(/\b(?:version|release)[ :]{1,2}$/i, ""))?.[1];
  const followsName = named.some(({ end }) => end <= index && index - end <= 3);
  if (word && !followsName && !word.endsWith(".") && !LEADS_TO_RELEASE.test(word)) return false;
  // "PyTorch 2.4 and 2.5" goes on about PyTorch.
  const other = findAll(OTHER_VERSIONED, before).at(-1);
  if (!other || Math.abs(Number(other[1]) - Number.parseInt(version, 10)) > 1) return true;
  return /rocm/i.test(before.slice(other.index));
}

function bareReleases(line: Segment, named: Mention[]): Mention[] {
  const { text, speaksOfRocm } = line;
  if (!speaksOfRocm && named.some(({ value }) => value.startsWith("sm_"))) return [];
  return findAll(NUMBER, text)
    .slice(0, MAX_PER_LINE)
    .flatMap((match): Mention[] => {
      const [value = "", start, end] = [match[1], match.index, match.index + match[0].length];
      const isTaken = named.some((other) => other.start < end && start < other.end);
      // Low numbers are as often PyTorch's, Triton's or Python's.
      const isLikely = speaksOfRocm || Number.parseInt(value, 10) >= 4;
      return !isTaken && isLikely && isRelease(text, match, named)
        ? [{ axis: "rocmVersion", value, line, start, end, isBare: true }]
        : [];
    });
}

function readMentions(line: Segment): Mention[] {
  const { text, role, field } = line;
  const mentions: Mention[] = [];
  const add = (axis: Axis, value: string, { start, end }: Span): void => {
    if (!mentions.some((other) => other.start < end && start < other.end))
      mentions.push({ axis, value, line, start, end });
  };
  if (field === "cpu") return [];
  for (const gpu of findTargetMentions(line)) add("target", gpu.id, gpu);
  if (!/\d/.test(text)) return mentions;
  for (const rocm of findRocmMentions(line)) add("rocmVersion", rocm.version, rocm);
  for (const llvm of findLlvmMentions(line)) {
    const tail = /^(?:\.\d{1,3}){0,3}(?:git)?/.exec(text.slice(llvm.end, llvm.end + 16))?.[0] ?? "";
    const isRocms = /^\d/.test(text.slice(llvm.start)) && tail !== "" && couldBeRocmRelease(llvm.version + tail);
    if (!isRocms) add("llvmMajor", llvm.version, { start: llvm.start, end: llvm.end + tail.length });
  }
  for (const { index, 0: flag, 1: digit, 2: size } of findAll(LEVEL, text).slice(0, MAX_PER_LINE)) {
    add("optLevel", `O${digit ?? size}`, { start: index, end: index + flag.length });
  }
  if (role === "prose") mentions.push(...bareReleases(line, mentions));
  return mentions.sort((a, b) => a.start - b.start).slice(0, MAX_PER_LINE);
}

/** The GPUs, versions and levels that a line names, in order. */
export const findMentions: (line: Segment) => Mention[] = oncePerLine(readMentions);
