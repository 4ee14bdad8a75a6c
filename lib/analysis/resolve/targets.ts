import { isIntegrated } from "../../catalog/targets";
import type { Finding } from "../evidence";
import { findAll } from "../pattern";
import { isConditional, presenceAt } from "../prose/outcome";
import { SHELL_PROMPT } from "../segment/segment";
import type { Report } from "./report";
import { findTargetCandidates, TARGET_SOURCES, type TargetCandidate, type TargetSource } from "./target-candidates";

export interface ResolvedTargets {
  targets: Finding<string[]> | null;
  features: string[];
  conflicts: Finding<string>[];
}

/** These say what the compiler was asked for. The rest say what the author has. */
const COMPILER_SOURCES: readonly TargetSource[] = ["crash dump", "error message", "failing command", "compiled code"];
/** Here several targets are a list of what is built or installed, and any one of them may be the one that fails. */
const LIST_SOURCES: readonly TargetSource[] = [
  "crash dump",
  "error message",
  "failing command",
  "build setting",
  "device listing",
  "device in use",
  "log",
];
const CLAIM_SOURCES: readonly TargetSource[] = ["GPU field", "description"];
const ADDS_ANOTHER = /\b(?:also|too|as well|same|both|either|likewise|all of)\b/i;
const FEATURE_FLAG = /(?:-target-feature"? "?|-mattr=|,)([+-])(xnack|sram-?ecc)\b/g;

const idsOf = (candidates: TargetCandidate[]): string[] => [...new Set(candidates.map(({ value }) => value))];
/** An H100 is sm_90, and the same GPU as the sm_90a in its log. */
const chipOf = (id: string): string => id.replace(/(?<=^sm_\d+)[af]$/, "");

function preferring(candidates: TargetCandidate[], keep: (candidate: TargetCandidate) => boolean): TargetCandidate[] {
  const kept = candidates.filter(keep);
  return kept.length > 0 ? kept : candidates;
}

function addsAnother({ line, mention, outcome }: TargetCandidate): boolean {
  return outcome === "fails" && ADDS_ANOTHER.test(line.text.slice(Math.max(mention.start - 80, 0), mention.end + 40));
}

/** True when the text speaks for a GPU somewhere, and nowhere against it. */
function isCleared({ value }: TargetCandidate, all: TargetCandidate[]): boolean {
  const outcomes = all.filter((other) => other.value === value && other.outcome !== null);
  return outcomes.length > 0 && outcomes.every(({ outcome }) => outcome !== "fails");
}

function narrow(source: TargetSource, group: TargetCandidate[], all: TargetCandidate[]): TargetCandidate[] {
  const says = (id: string, test: (other: TargetCandidate) => boolean): boolean =>
    all.some((other) => other.value === id && test(other));
  let narrowed =
    source === "mention" || source === "log"
      ? group.filter((candidate) => !isCleared(candidate, all))
      : preferring(group, (candidate) => !isCleared(candidate, all));
  // "-gencode arch=compute_80,code=sm_86" compiles for sm_86, and a GPU's id is surer than its name.
  narrowed = preferring(narrowed, ({ line, mention }) => !line.text.startsWith("compute_", mention.start));
  if (!COMPILER_SOURCES.includes(source))
    narrowed = preferring(narrowed, ({ value, outcome }) => !isIntegrated(value) || outcome === "fails");
  if (idsOf(narrowed).length === 1 || !LIST_SOURCES.includes(source)) return narrowed;

  for (const other of TARGET_SOURCES.filter((candidate) => candidate !== source)) {
    const confirmed = narrowed.filter(({ value }) =>
      says(value, (candidate) => candidate.source === other && !isCleared(candidate, all)),
    );
    const count = idsOf(confirmed).length;
    if (count === 1 || (count > 1 && CLAIM_SOURCES.includes(other))) return confirmed;
  }
  // Separate error messages each name a target that failed.
  const lines = new Set(narrowed.map(({ line }) => line));
  return source === "error message" && lines.size === narrowed.length ? narrowed : [];
}

/** Of GPUs that are only mentioned, the author's own is spoken of in the present, or else is named first. */
function ownGpus(mentioned: TargetCandidate[]): TargetCandidate[] {
  const presences = mentioned.map(({ line, mention }) => presenceAt(line, mention.start, mention.end));
  const surest = Math.max(...presences);
  const group = mentioned.filter((_, index) => presences[index] === surest);
  const [first] = group;
  return group.filter(
    ({ line, mention }) => line === first?.line && !/[.;!?] /.test(line.text.slice(first.mention.end, mention.start)),
  );
}

function choose(candidates: TargetCandidate[]): TargetCandidate[] {
  for (const source of TARGET_SOURCES) {
    const group = candidates.filter(
      (candidate) => candidate.source === source && candidate.outcome !== "works" && candidate.outcome !== "aside",
    );
    const chosen = group.length > 0 ? narrow(source, group, candidates) : [];
    if (chosen.length > 0) return source === "mention" ? ownGpus(chosen) : chosen;
  }
  // A GPU that works "with -O1" or "without -g", and has no rival in the text, fails without that.
  const isAlone = idsOf(candidates).length === 1;
  return candidates.filter(
    ({ outcome, line, mention }) => isAlone && outcome === "works" && isConditional(line, mention.start, mention.end),
  );
}

/** GPUs on which the prose says that it fails as well. */
function alsoFailing(chosen: TargetCandidate[], candidates: TargetCandidate[]): TargetCandidate[] {
  const chips = new Set(chosen.map(({ value }) => chipOf(value)));
  const failing = candidates.filter(({ outcome }) => outcome === "fails");
  const linesWithChosen = new Set(failing.filter(({ value }) => chips.has(chipOf(value))).map(({ line }) => line));
  const others = failing.filter(
    (candidate) =>
      !chips.has(chipOf(candidate.value)) && (linesWithChosen.has(candidate.line) || addsAnother(candidate)),
  );
  // "It fails on X too" adds to the GPU that the author named before without a verdict.
  const [own] = candidates;
  const isAddedTo = own?.source === "mention" && own.outcome === null && chosen.every(addsAnother);
  return isAddedTo && !isCleared(own, candidates) ? [own, ...others] : others;
}

function featuresOf(report: Report, ids: string[], candidates: TargetCandidate[]): string[] {
  const flags = findAll(FEATURE_FLAG, report.crash?.command?.text ?? "").map(
    ([, sign, name]) => `${name?.replace("-", "")}${sign}`,
  );
  const suffixed = candidates
    .filter(({ value, mention }) => ids.includes(value) && mention.features.length > 0)
    .sort((a, b) => TARGET_SOURCES.indexOf(a.source) - TARGET_SOURCES.indexOf(b.source));
  return [...new Set(flags.length > 0 ? flags : (suffixed[0]?.mention.features ?? []))].sort();
}

/** The processors on which the report fails, and the ones that the text wrongly or weakly also claims. */
export function resolveFailingTargets(report: Report): ResolvedTargets {
  // A terminal session in which nothing goes wrong fails nowhere.
  const isClean =
    !report.crash &&
    !report.symptom &&
    report.segments[0] === report.typedCommand?.line &&
    SHELL_PROMPT.test(report.segments[0]?.text ?? "");
  const candidates = isClean ? [] : findTargetCandidates(report);
  const chosen = choose(candidates);
  const first = chosen[0];
  if (!first) return { targets: null, features: [], conflicts: [] };

  const variants = candidates.filter(
    (other) =>
      other.outcome === null && chosen.some(({ value, mention }) => mention.isName && value === chipOf(other.value)),
  );
  const named = idsOf([...chosen, ...alsoFailing(chosen, candidates), ...variants]);
  const ids = named.filter((id) => !named.some((other) => other !== id && chipOf(other) === id)).sort();
  const losing = candidates.filter(
    ({ value, source }) => CLAIM_SOURCES.includes(source) && !ids.map(chipOf).includes(chipOf(value)),
  );
  return {
    targets: { value: ids, span: first.span, source: first.source },
    features: featuresOf(report, ids, candidates),
    conflicts: losing.filter(({ value }, index) => losing.findIndex((other) => other.value === value) === index),
  };
}
