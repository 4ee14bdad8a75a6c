import { spanOf } from "../clean/line";
import type { Finding } from "../evidence";
import type { Outcome } from "../prose/cues";
import { findMentions } from "../prose/mentions";
import { isConditional } from "../prose/outcome";
import { findLlvmMentions, findRocmMentions, type VersionMention } from "../recognise/version-mentions";
import type { Segment } from "../segment/segment";
import { isWithin, type Report, roomFor, statedOutcome } from "./report";

/** Kinds of evidence for the failing version, strongest first. */
const SOURCES = [
  "top frame",
  "crash output",
  "failing command",
  "compiler banner",
  "version field",
  "description",
  "package",
  "path",
  "mention",
] as const;
type Source = (typeof SOURCES)[number];

interface Candidate extends Finding<string> {
  source: Source;
  line: Segment;
  mention: VersionMention;
  outcome: Outcome | null;
}

export interface ResolvedVersion {
  version: Finding<string> | null;
  conflicts: Finding<string>[];
}

const OWN_OUTPUT: readonly Source[] = ["top frame", "crash output", "failing command"];
/** Programs that hold no LLVM, or bring their own: the compiler installed beside them is not what failed. */
const OWN_COMPILER = /^(?:ptxas|cicc|nvcc|nvlink|gcc|gfortran|python|iree-|triton)/;
/** PyTorch's collect_env lists the host's compilers, Julia has a package named LLVM, and programs print what they were built with. */
const BYSTANDER = /^Clang version ?:|^LLVM v\d|^built with |compiler identification is|\bhost (?:has|compiler)/;

const COMPILED_BY = /^!\d+ = !\{!"|^\.ident\s/;

function classify(report: Report, line: Segment, { form, start, end }: VersionMention): [Source, Outcome | null] {
  if (report.workingLines.has(line)) return ["mention", "works"];
  // A process may hold two copies of LLVM.
  if (report.crash?.topFrame?.span.start === spanOf(line).start) return ["top frame", null];
  if (isWithin(report.typedCommand, line, start)) return ["failing command", null];
  if (report.crashLines.has(line) && (line.role !== "prose" || form === "path") && form !== "words" && !line.isTitle)
    return ["crash output", null];
  const outcome = line.role === "prose" ? statedOutcome(report, line, start, end) : null;
  if (outcome === "works" || outcome === "aside") return ["mention", outcome];
  if (form === "banner") return ["compiler banner", null];
  if (form === "field") return ["version field", outcome];
  if (outcome === "fails" || line.isTitle) return ["description", outcome];
  return [form === "words" ? "mention" : form, null];
}

/** ROCm's releases that a sentence gives by number alone, where that is near one which the text gives by name. */
function bareReleases(line: Segment, named: Candidate[]): VersionMention[] {
  if (line.role !== "prose" || !line.speaksOfRocm || !/\d\.\d/.test(line.text)) return [];
  const isNear = (version: string): boolean =>
    named.some(({ value }) => Math.abs(Number.parseInt(value, 10) - Number.parseInt(version, 10)) <= 1);
  return findMentions(line)
    .filter(({ isBare, value }) => isBare && isNear(value))
    .map(({ value, start, end }) => ({ version: value, form: "words", start, end }));
}

function findCandidates(report: Report, mentionsOn: (line: Segment) => VersionMention[]): Candidate[] {
  const candidates: Candidate[] = [];
  for (const line of report.segments) {
    if (line.role === "source" || candidates.length >= roomFor(report, line)) continue;
    for (const mention of mentionsOn(line)) {
      const [source, outcome] = classify(report, line, mention);
      const span = spanOf(line, mention.start, mention.end);
      candidates.push({ value: mention.version, span, source, line, mention, outcome });
    }
  }
  return candidates;
}

/** Of versions that one paragraph or table names without a verdict, the earlier is usually the one that used to work. */
function newestNearby(first: Candidate, possible: Candidate[]): Candidate {
  const isRow = first.source === "version field" && first.line.text.startsWith("|");
  if ((first.source !== "mention" && !isRow) || first.line.role !== "prose") return first;
  const nearby = possible.filter(
    ({ line, source }) => source === first.source && (isRow ? line.block === first.line.block : line === first.line),
  );
  return nearby.reduce(
    (newest, other) => (other.value.localeCompare(newest.value, "en", { numeric: true }) > 0 ? other : newest),
    first,
  );
}

const refines = (precise: string, rough: string): boolean => precise === rough || precise.startsWith(`${rough}.`);

/** A version that works "with -O1" or "without -g", and has no rival in the text, fails without that. */
function soleVersion(candidates: Candidate[]): Candidate | undefined {
  const isAlone = new Set(candidates.map(({ value }) => value)).size === 1;
  return candidates.find(
    ({ outcome, line, mention }) => isAlone && outcome === "works" && isConditional(line, mention.start, mention.end),
  );
}

function choose(candidates: Candidate[]): ResolvedVersion {
  const said = (outcome: Outcome): Set<string> =>
    new Set(candidates.filter((candidate) => candidate.outcome === outcome).map(({ value }) => value));
  const [working, failing] = [said("works"), said("fails")];
  const isCleared = ({ value }: Candidate): boolean => working.has(value) && !failing.has(value);
  const possible = candidates
    .filter(({ outcome }) => outcome !== "works" && outcome !== "aside")
    .sort((a, b) => SOURCES.indexOf(a.source) - SOURCES.indexOf(b.source));
  // Only the failure's own output outweighs the author's word that a version works.
  const strongest =
    possible.find((candidate) => OWN_OUTPUT.includes(candidate.source) || !isCleared(candidate)) ??
    possible.find(({ source }) => source !== "mention") ??
    soleVersion(candidates);
  if (!strongest) return { version: null, conflicts: [] };

  const version = possible.reduce(
    (best, other) =>
      other.value !== best.value && refines(other.value, best.value) && !isCleared(other) ? other : best,
    newestNearby(
      strongest,
      possible.filter((other) => !isCleared(other)),
    ),
  );
  const differs = ({ value, source }: Candidate): boolean =>
    source === "version field" && !refines(version.value, value) && !refines(value, version.value);
  return { version, conflicts: possible.filter(differs).slice(0, 1) };
}

export function resolveRocmVersion(report: Report): ResolvedVersion {
  const named = findCandidates(report, findRocmMentions);
  return choose([...named, ...findCandidates(report, (line) => bareReleases(line, named))]);
}

/** The major version of the LLVM that failed, which is not every LLVM that the text shows. */
export function resolveLlvmMajor(report: Report): ResolvedVersion {
  const { crash, symptom } = report;
  const isOwnCompiler = OWN_COMPILER.test(crash?.tool?.value ?? "");
  const compilerRan = crash
    ? crash.kind.source !== "exception"
    : symptom !== null || report.typedCommand !== null || report.segments.some(({ text }) => COMPILED_BY.test(text));
  const isRelevant = ({ source, line }: Candidate): boolean => {
    if (source === "top frame" || source === "crash output" || source === "description") return true;
    if (BYSTANDER.test(line.text)) return false;
    return line.role === "prose" ? true : compilerRan && !isOwnCompiler;
  };
  return choose(findCandidates(report, findLlvmMentions).filter(isRelevant));
}
