import { analyzeSegments, recentReading } from "../analyze";
import { clean } from "../clean/clean";
import { spanOf } from "../clean/line";
import { blankQuotations } from "../clean/quotations";
import { readFailure } from "../recognise/failures";
import { mayNameTarget } from "../recognise/target-mentions";
import { type Segment, segment } from "../segment/segment";
import { type Analysis, OPT_LEVELS, type TextSighting } from "../types";
import { dropContradicted, isSameCell, merge } from "./merge";
import { type Observation, observe } from "./observations";
import { readPassages } from "./passages";
import { readRuns } from "./runs";

const MAX_SIGHTINGS = 64;
const MAY_NAME_VERSION = /\d\.\d|(?:rocm|llvm|clang)\W{0,2}(?:version )?\d/i;

/** True for a failure's own line outside any fence, but not for a sentence that quotes it. */
function isPastedFailure(line: Segment, segments: Segment[]): boolean {
  const failure = readFailure(line, segments);
  return (
    failure !== null && !failure.isEcho && (failure.value === "assertion" || failure.span.start === spanOf(line).start)
  );
}

/** A pasted failure is one failing sighting on each of its targets. */
function observeDump(text: string, segments: Segment[], known: Analysis | undefined): Observation[] {
  if (!segments.some((line) => line.role !== "prose" || isPastedFailure(line, segments))) return [];
  const { kind, targets, rocmVersion, llvmMajor } = known ?? analyzeSegments(text, segments);
  if (kind === null) return [];
  return (targets.length > 0 ? targets : [undefined]).map((target) => ({
    outcome: "fails",
    target,
    rocmVersion: rocmVersion ?? undefined,
    llvmMajor: llvmMajor?.toString(),
  }));
}

/** A level in a log makes the difference only where another level gave another result. */
function keepTellingLevels(runs: Observation[]): Observation[] {
  return runs.map((run) =>
    runs.some((other) => isSameCell(run, other) && other.outcome !== run.outcome)
      ? run
      : { ...run, optLevel: undefined },
  );
}

/** Beside a log from one GPU, "it worked with 6.1" speaks of that GPU. */
function onTargetShown(stated: Observation[], shown: Observation[]): Observation[] {
  const targets = new Set(shown.map(({ target }) => target));
  return targets.size === 1 ? stated.map((one) => ({ ...one, target: one.target ?? shown[0]?.target })) : stated;
}

/** The observations that a comment or a report states: on which GPU and release it fails, and on which it works. */
export function findSightings(text: string): TextSighting[] {
  if (!MAY_NAME_VERSION.test(text) && !mayNameTarget(text)) return [];
  const own = blankQuotations(text);
  const reading = recentReading(own);
  const segments = reading?.segments ?? segment(clean(own));
  const runs = readRuns(segments);
  const dump = observeDump(own, segments, reading?.analysis);
  const passages = readPassages(segments, dump.length > 0);
  const setups = passages.flatMap(({ statements }) => statements).filter(({ outcome }) => outcome === "setup");
  const shown = [...dump, ...keepTellingLevels(observe([{ statements: [...setups, ...runs], isTable: true }]))];
  const observations = [...shown, ...onTargetShown(observe(passages), shown)].filter(
    ({ target, rocmVersion, llvmMajor }) => target ?? rocmVersion ?? llvmMajor,
  );
  return dropContradicted(merge(observations.slice(0, 4 * MAX_SIGHTINGS)))
    .slice(0, MAX_SIGHTINGS)
    .map(({ outcome, target, rocmVersion, llvmMajor, optLevel }) => ({
      outcome,
      target: target ?? null,
      rocmVersion: rocmVersion ?? null,
      llvmMajor: llvmMajor ? Number(llvmMajor) : null,
      optLevel: OPT_LEVELS.find((level) => level === optLevel) ?? null,
    }));
}
