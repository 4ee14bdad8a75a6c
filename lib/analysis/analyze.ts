import { clean } from "./clean/clean";
import { evidenceReader, type Finding } from "./evidence";
import { findCommands } from "./recognise/commands";
import { findIncidents } from "./recognise/incidents";
import { readSubject } from "./recognise/subject";
import { type ResolvedCrash, resolveCrashes } from "./resolve/crashes";
import { resolveDetails } from "./resolve/details";
import { resolveTypedCommand } from "./resolve/failing-command";
import { judgeLines } from "./resolve/judged-lines";
import { resolveOptLevel } from "./resolve/opt-level";
import type { Report } from "./resolve/report";
import { findComplaint, resolveSymptom } from "./resolve/symptom";
import { resolveFailingTargets } from "./resolve/targets";
import { resolveTool } from "./resolve/tool";
import { resolveLlvmMajor, resolveRocmVersion } from "./resolve/versions";
import { type Segment, segment } from "./segment/segment";
import type { Analysis, Conflict, Crash, FactName, Facts } from "./types";

const MAX_CONFLICTS = 8;

type Findings = { [Name in FactName]: Finding<NonNullable<Facts[Name]>> | null };

function toCrash(crash: ResolvedCrash, segments: Segment[]): Crash {
  return {
    kind: crash.kind.value,
    message: crash.message?.value ?? null,
    pass: crash.pass?.value ?? null,
    function: crash.function?.value ?? null,
    tool: crash.tool?.value ?? null,
    topFrame: crash.topFrame?.value ?? null,
    site: crash.site,
    subject: readSubject(crash.message?.value ?? "", crash.line, segments),
    isEcho: crash.isEcho,
    earlierError: crash.earlierError,
    frames: crash.frames,
    span: crash.span,
  };
}

/** A text's lines, and the facts in them. */
export interface Reading {
  segments: Segment[];
  analysis: Analysis;
}

/** A report's sightings are asked for right after its facts. A log is too large to keep for that. */
let latest: { text: string; reading: Reading } | undefined;
const MAX_KEPT_LENGTH = 200_000;

function read(text: string): Reading {
  const segments = segment(clean(text));
  const reading = { segments, analysis: analyzeSegments(text, segments) };
  latest = text.length <= MAX_KEPT_LENGTH ? { text, reading } : undefined;
  return reading;
}

/** What `analyze` made of this text, if it was the last that it read. */
export function recentReading(text: string): Reading | undefined {
  return latest?.text === text ? latest.reading : undefined;
}

/** Reads the facts out of a report or a log. The first line is taken as the title unless a program printed it. */
export function analyze(text: string): Analysis {
  return read(text).analysis;
}

/** The stages after segmentation, for callers that know better what each line is. */
export function analyzeSegments(text: string, segments: Segment[]): Analysis {
  const complaint = findComplaint(segments);
  const crashes = resolveCrashes(findIncidents(segments), complaint?.value === "crash");
  const [crash] = crashes;
  const commands = findCommands(segments);
  const { workingLines, failingLines } = judgeLines(segments, commands, crashes);
  const symptom = resolveSymptom(crash, complaint);
  const report: Report = {
    segments,
    commands,
    crash,
    crashLines: new Set(crash?.lines),
    typedCommand: resolveTypedCommand(
      commands.filter(({ line }) => !workingLines.has(line)),
      crash,
    ),
    workingLines,
    failingLines,
    symptom: symptom?.value ?? null,
  };

  const gpu = resolveFailingTargets(report);
  const rocm = resolveRocmVersion(report);
  const llvm = resolveLlvmMajor(report);
  const found: Findings = {
    symptom,
    kind: crash?.kind ?? null,
    message: crash?.message ?? null,
    targets: gpu.targets,
    rocmVersion: rocm.version,
    llvmMajor: llvm.version && { ...llvm.version, value: Number(llvm.version.value) },
    pass: crash?.pass ?? null,
    function: crash?.function ?? null,
    tool: resolveTool(report),
    optLevel: resolveOptLevel(report),
    topFrame: crash?.topFrame ?? null,
  };
  if (crash) crash.tool = found.tool;

  const evidenceOf = evidenceReader(text);
  const conflictsOver = (fact: FactName, losers: Finding<string>[]): Conflict[] =>
    losers.slice(0, MAX_CONFLICTS).map((loser) => ({ fact, value: loser.value, evidence: evidenceOf(loser) }));
  return {
    symptom: found.symptom?.value ?? null,
    kind: found.kind?.value ?? null,
    message: found.message?.value ?? null,
    targets: found.targets?.value ?? [],
    rocmVersion: found.rocmVersion?.value ?? null,
    llvmMajor: found.llvmMajor?.value ?? null,
    pass: found.pass?.value ?? null,
    function: found.function?.value ?? null,
    tool: found.tool?.value ?? null,
    optLevel: found.optLevel?.value ?? null,
    topFrame: found.topFrame?.value ?? null,
    targetFeatures: gpu.features,
    ...resolveDetails(report),
    crashes: crashes.map((each) => toCrash(each, segments)),
    evidence: Object.fromEntries(
      Object.entries(found).flatMap(([fact, finding]) => (finding ? [[fact, evidenceOf(finding)]] : [])),
    ),
    conflicts: [
      ...conflictsOver("targets", gpu.conflicts),
      ...conflictsOver("rocmVersion", rocm.conflicts),
      ...conflictsOver("llvmMajor", llvm.conflicts),
    ],
  };
}
