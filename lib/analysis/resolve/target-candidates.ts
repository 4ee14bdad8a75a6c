import { spanOf } from "../clean/line";
import type { Finding } from "../evidence";
import type { Outcome } from "../prose/cues";
import { findTargetMentions, type TargetMention } from "../recognise/target-mentions";
import type { Segment } from "../segment/segment";
import { isWithin, type Report, roomFor, statedOutcome } from "./report";

/** Kinds of evidence for the failing GPU, strongest first. */
export const TARGET_SOURCES = [
  "crash dump",
  "error message",
  "failing command",
  "compiled code",
  "GPU field",
  "description",
  "device in use",
  "build setting",
  "device listing",
  "mention",
  "log",
  "CPU field",
] as const;
export type TargetSource = (typeof TARGET_SOURCES)[number];

export interface TargetCandidate extends Finding<string> {
  source: TargetSource;
  mention: TargetMention;
  line: Segment;
  outcome: Outcome | null;
}

const MAX_REPEATS = 8;

const FAILED_FOR =
  /errors? generated when compiling for|failed in \w+ for target|ptxas.{0,40}(?:fatal|error)|--gpu-name/;
const SUPPORTED_LIST =
  /\b(?:valid|supported|available|supports|expected|known|candidates?)\b[^.]{0,60}(?::|\bare\b|capabilities|one of)|\b(?:requires?|only (?:supported|available) (?:on|for)|at least|minimum)\b[^.;]{0,30}$/i;
const FEATURE_LIST = /needs target feature \S*$/;
const BOUND = /(?:[<>]=? ?|[≤≥] ?|(?:older|newer|later|earlier) than |(?<![-\w])(?:pre|post)-)$/;
const OR_LATER = /^\+(?!xnack|sram)|^ (?:or|and) (?:higher|later|newer|above|up)\b/;
const LIBRARY_NAME =
  /(?:Tensile\w*|Kernels\.so[\w-]*|oclc_\w*|lib[\w-]*|builtin_\w*|\b(?:[VS]|DS|BUFFER|GLOBAL|FLAT|IMAGE)_\w*|amdgpu_targets)[_.-]$|\/(?:v2(?:-staging)?|whl)\/$/;
/** Clang names the reproducer that it saves after the target that crashed. */
const CRASH_FILE = /note: diagnostic msg: \S+\.sh$/;
const ONLY_WARNS = /^(?:\S{1,400} )?(?:warning|note|remark): |warnings? generated when/;
const COMPILED_FOR =
  /(?:"target-cpu"="|\.amdgcn_target "\S*|^\.target |(?:arch|chip|target_arch) ?= ?["']?|"hip:|target ?= ?")$/;
const FLAG =
  /(?:-mcpu|-march|-arch|-target-cpu|arch|-target|targets?|code|-chip)["']?[= ]["']?(?:amd_gpu_|nvidia_gpu_|hip:|cuda:)?$/;
const SETTING =
  /(?:ARCH|TARGET|GFX)\w*["']?(?::STRING)? ?[=:_]|amdgpu_target=|offload-arch|(?:building|compiling) for/i;
const IN_USE =
  /device(?: name| ?\d)?\W{0,3}[:=]|gcnArchName|agent prop name|using (?:device|gpu)|running on|renderer|\barch(?:itecture)?:/i;
const LISTING =
  /^(?:Name|Marketing Name|Device Name|Board name|Card (?:series|model)|GFX Version)\b|^\|? *\d+:? +(?:NVIDIA|Tesla|AMD)|VGA|Display controller/i;
const INTEGRATED = /integrated|built-?in|on-?board|\b(?:igpu|apu)\b|Radeon(?:\(TM\))? Graphics/i;
const OVERRIDE = /HSA_OVERRIDE_GFX_VERSION\W{1,3}(\d{1,2})\.(\d)\.(\d{1,2})/;
/** An asserted condition is the compiler's source, whatever GPU it names. */
const ASSERTED = /Assertion (?:(?:`|failed: )(?!.*(?:failed|, line \d))|"[^"]*$)/;
const ISA_NAME = /amdhsa--$/;

function machineSource(report: Report, line: Segment, { start, end }: TargetMention): TargetSource | null {
  const before = line.text.slice(Math.max(start - 160, 0), start);
  if (LIBRARY_NAME.test(before)) return null;
  if (isWithin(report.crash?.command, line, start)) return FLAG.test(before) ? "crash dump" : "error message";
  if (isWithin(report.typedCommand, line, start)) return FLAG.test(before) ? "failing command" : "log";
  if (CRASH_FILE.test(line.text)) return "error message";
  if (ONLY_WARNS.test(line.text) || SUPPORTED_LIST.test(before)) return null;
  if (FAILED_FOR.test(line.text)) return "error message";
  if (report.crashLines.has(line))
    return /[\\/][\w.-]*$/.test(before) && /^[\w.-]*[\\/]/.test(line.text.slice(end, end + 60))
      ? "log"
      : "error message";
  if (COMPILED_FOR.test(before) || /\bRUN:/.test(line.text)) return "compiled code";
  if (LISTING.test(line.text)) return ISA_NAME.test(before) ? null : "device listing";
  if (line.field === "gpu") return "GPU field";
  if (IN_USE.test(before)) return "device in use";
  if (FLAG.test(before) || SETTING.test(before)) return "build setting";
  return line.role === "source" ? null : "log";
}

function usesIntegratedGpu({ segments }: Report): boolean {
  return segments.slice(0, 2_000).some(({ field, text }) => field === "gpu" && INTEGRATED.test(text));
}

/** The processor that HSA_OVERRIDE_GFX_VERSION makes every card report itself as. */
function overriddenId({ segments }: Report): string | null {
  const line = segments.find(({ text }) => OVERRIDE.test(text));
  const [, major, minor, stepping] = OVERRIDE.exec(line?.text ?? "") ?? [];
  return major ? `gfx${major}${minor}${Number(stepping).toString(16)}` : null;
}

function classify(report: Report, line: Segment, mention: TargetMention): [TargetSource | null, Outcome | null] {
  if (line.field === "cpu") return [usesIntegratedGpu(report) ? "CPU field" : null, null];
  if (report.workingLines.has(line)) return ["mention", "works"];
  const before = line.text.slice(Math.max(mention.start - 100, 0), mention.start);
  // "sm_80 or higher" bounds a range and names no GPU.
  const isBound = line.role === "prose" && BOUND.test(before) && !/[-=]> ?$/.test(before);
  if (
    isBound ||
    ASSERTED.test(before) ||
    FEATURE_LIST.test(before) ||
    OR_LATER.test(line.text.slice(mention.end, mention.end + 20))
  )
    return [null, null];
  const isCode = [report.typedCommand, report.crash?.command].some((command) => isWithin(command, line, mention.start));
  if (line.role !== "prose" || isCode) return [machineSource(report, line, mention), null];

  const outcome = statedOutcome(report, line, mention.start, mention.end);
  if (outcome === "works" || outcome === "aside") return ["mention", outcome];
  if (line.field === "gpu") return ["GPU field", outcome];
  if (LIBRARY_NAME.test(before)) return [null, null];
  if (COMPILED_FOR.test(before) && !FLAG.test(before)) return ["compiled code", null];
  if (/[A-Z_]{4}=["']?[\w;,:+-]*$/.test(before)) return ["build setting", null];
  if (IN_USE.test(before)) return ["device in use", null];
  return [outcome === "fails" || line.isTitle ? "description" : "mention", outcome];
}

/** Every GPU that the text names, with the kind of evidence that it is. */
export function findTargetCandidates(report: Report): TargetCandidate[] {
  const candidates: TargetCandidate[] = [];
  const disguise = overriddenId(report);
  const counts = new Map<string, number>();
  for (const line of report.segments) {
    if (line.role === "frame" || candidates.length >= roomFor(report, line)) continue;
    const mentions = findTargetMentions(line);
    for (const [index, mention] of mentions.entries()) {
      if (mentions.slice(0, index).filter(({ id }) => id === mention.id).length >= MAX_REPEATS) continue;
      const [source, outcome] = classify(report, line, mention);
      const span = spanOf(line, mention.start, mention.end);
      const isDisguise = mention.id === disguise && (source === "device listing" || source === "device in use");
      // A build log names its targets on every line, which must leave room for the line that says something new.
      const key = `${mention.id} ${source} ${outcome}`;
      const repeats = counts.get(key) ?? 0;
      counts.set(key, repeats + 1);
      if (source && repeats < MAX_REPEATS)
        candidates.push({ value: mention.id, span, source: isDisguise ? "log" : source, mention, line, outcome });
    }
  }
  return candidates;
}
