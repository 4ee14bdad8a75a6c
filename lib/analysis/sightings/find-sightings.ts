import { analyzeSegments, recentReading } from "../analyze";
import { clean } from "../clean/clean";
import { blankQuotations } from "../clean/quotations";
import { AXES } from "../prose/mentions";
import { mayNameTarget } from "../recognise/target-mentions";
import { type Segment, segment } from "../segment/segment";
import { type Analysis, OPT_LEVELS, type TextSighting } from "../types";
import { type Observation, observe } from "./observations";
import { readPassages } from "./passages";
import { readRuns } from "./runs";

const MAX_SIGHTINGS = 64;
const MAY_NAME_VERSION = /\d\.\d|(?:rocm|llvm|clang)\W{0,2}(?:version )?\d/i;

/** A pasted failure is one failing sighting on each of its targets. */
function observeDump(text: string, segments: Segment[], known: Analysis | undefined): Observation[] {
  if (segments.every(({ role }) => role === "prose")) return [];
  const { kind, targets, rocmVersion, llvmMajor } = known ?? analyzeSegments(text, segments);
  if (kind === null) return [];
  return (targets.length > 0 ? targets : [undefined]).map((target) => ({
    outcome: "fails",
    target,
    rocmVersion: rocmVersion ?? undefined,
    llvmMajor: llvmMajor?.toString(),
  }));
}

function isSameCell(one: Observation, other: Observation): boolean {
  return one.target === other.target && one.rocmVersion === other.rocmVersion;
}

/** A level in a log makes the difference only where another level gave another result. */
function keepTellingLevels(runs: Observation[]): Observation[] {
  return runs.map((run) =>
    runs.some((other) => isSameCell(run, other) && other.outcome !== run.outcome)
      ? run
      : { ...run, optLevel: undefined },
  );
}

/** True when `precise` says all that `rough` does: "6.2.4 on gfx90a" covers "6.2". */
function covers(precise: Observation, rough: Observation): boolean {
  return (
    precise.outcome === rough.outcome &&
    AXES.every((axis) => {
      const [value, other] = [rough[axis], precise[axis]];
      return (
        !value ||
        value === other ||
        other?.startsWith(`${value}.`) ||
        (axis !== "target" && axis !== "rocmVersion" && !other)
      );
    })
  );
}

function merge(observations: Observation[]): Observation[] {
  const kept: Observation[] = [];
  for (const next of observations) {
    const index = kept.findIndex((other) => covers(other, next) || covers(next, other));
    const other = kept[index];
    if (!other) kept.push(next);
    else {
      const [precise, rough] = covers(other, next) ? [other, next] : [next, other];
      kept[index] = {
        ...precise,
        llvmMajor: precise.llvmMajor ?? rough.llvmMajor,
        optLevel: precise.optLevel ?? rough.optLevel,
      };
    }
  }
  return kept.filter((one) => !kept.some((other) => other !== one && covers(other, one) && !covers(one, other)));
}

/** Beside a log from one GPU, "it worked with 6.1" speaks of that GPU. */
function onTargetShown(stated: Observation[], shown: Observation[]): Observation[] {
  const targets = new Set(shown.map(({ target }) => target));
  return targets.size === 1 ? stated.map((one) => ({ ...one, target: one.target ?? shown[0]?.target })) : stated;
}

/** Where the same set-up is said to fail and to work, what works is something else: another program, the host build. */
function dropContradicted(observations: Observation[]): Observation[] {
  const differs = (one: Observation, other: Observation): boolean =>
    !isSameCell(one, other) || one.optLevel !== undefined || (one.llvmMajor ?? other.llvmMajor) !== other.llvmMajor;
  const failing = observations.filter(({ outcome }) => outcome === "fails");
  return observations.filter((one) => one.outcome === "fails" || failing.every((other) => differs(one, other)));
}

/** The observations that a comment or a report states: on which GPU and release it fails, and on which it works. */
export function findSightings(text: string): TextSighting[] {
  if (!MAY_NAME_VERSION.test(text) && !mayNameTarget(text)) return [];
  const own = blankQuotations(text);
  const reading = recentReading(own);
  const segments = reading?.segments ?? segment(clean(own));
  const runs = readRuns(segments);
  const passages = readPassages(segments);
  const setups = passages.flatMap(({ statements }) => statements).filter(({ outcome }) => outcome === "setup");
  const shown = [
    ...observeDump(own, segments, reading?.analysis),
    ...keepTellingLevels(observe([{ statements: [...setups, ...runs], isTable: true }])),
  ];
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
