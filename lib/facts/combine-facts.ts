import type { Analysis, Conflict, Crash, Details, Evidence, FactName, Facts } from "@/lib/analysis/types";
import type { Corrections } from "./corrections";
import { FACT_NAMES, factText, NO_FACTS } from "./fact-names";

export type Source =
  { type: "report" } | { type: "comment"; id: number } | { type: "file"; id: number; path: string; private: boolean };

export interface Reading {
  source: Source;
  authorId: number;
  analysis: Analysis;
  /** A comment, a comment's file or another person's file: no part of the report itself. */
  isReply?: boolean;
  /** What a person has made of its failure, by their words or by dismissing its sightings. */
  heldTo?: "same" | "other";
  /** It shows another bug, and adds nothing to the issue. */
  isOtherFailure?: boolean;
}

export function isShared({ source }: Reading): boolean {
  return source.type !== "file" || !source.private;
}

export type Origin = "corrected" | { source: Source; evidence: Evidence | null };

export interface CombinedFacts {
  facts: Facts;
  details: Details;
  origins: Partial<Record<FactName, Origin>>;
  /** The first is the one that the facts describe. */
  crashes: (Crash & { source: Source })[];
  conflicts: (Conflict & { source: Source })[];
}

export const FAILURE_FACTS = ["kind", "message", "pass", "function", "topFrame", "tool"] as const;
type Failure = Pick<Facts, (typeof FAILURE_FACTS)[number]>;

/** Whether two accounts cannot be of one failure. A cut-off dump contradicts nothing by what it lacks. */
function contradict(a: Failure, b: Failure): boolean {
  const differ = (name: keyof Failure): boolean => a[name] !== null && b[name] !== null && a[name] !== b[name];
  // A bare signal is what is left of any other kind when its first line is cut off.
  const kindsDiffer = differ("kind") && a.kind !== "signal" && b.kind !== "signal";
  return kindsDiffer || differ("pass") || differ("topFrame") || (a.kind === b.kind && differ("message"));
}

function combineDetails(readings: Reading[]): Details {
  const first = <Name extends keyof Details>(name: Name): Details[Name] | undefined =>
    readings.map(({ analysis }) => analysis[name]).find((value) => value !== null && value.length > 0);
  return {
    targetFeatures: first("targetFeatures") ?? [],
    cudaVersion: first("cudaVersion") ?? null,
    frameworks: first("frameworks") ?? [],
    compilerCommit: first("compilerCommit") ?? null,
    command: first("command") ?? null,
    flags: first("flags") ?? [],
  };
}

function distinctCrashes(readings: Reading[]): CombinedFacts["crashes"] {
  const crashes: CombinedFacts["crashes"] = [];
  for (const { source, analysis } of readings) {
    const earlier = [...crashes];
    for (const crash of analysis.crashes) {
      // A build with assertions may name the cause of a bare signal, and the cause is worth keeping.
      const twin = earlier.find(
        (known) => !contradict(known, crash) && (known.kind !== "signal" || crash.kind === "signal"),
      );
      if (!twin) crashes.push({ ...crash, source });
      else if (twin.frames.length === 0) twin.frames = crash.frames;
    }
  }
  return crashes;
}

/** Corrections come first, then each reading in turn fills what is still unknown. */
export function combineFacts(all: Reading[], corrections: Corrections): CombinedFacts {
  const readings = all.filter(({ isOtherFailure }) => !isOtherFailure);
  const read: Facts = { ...NO_FACTS };
  const origins: CombinedFacts["origins"] = {};
  const sameFailure: Reading[] = [];
  for (const reading of readings) {
    const { source, analysis } = reading;
    // Gaps filled from another failure would describe a crash that never happened.
    if (contradict(read, analysis)) continue;
    sameFailure.push(reading);
    for (const name of FACT_NAMES) {
      if (factText(read[name]) !== "" || factText(analysis[name]) === "") continue;
      Object.assign(read, { [name]: analysis[name] });
      origins[name] = { source, evidence: analysis.evidence[name] ?? null };
    }
  }
  for (const name of FACT_NAMES) if (corrections[name] !== undefined) origins[name] = "corrected";

  const conflicts = sameFailure.flatMap(({ source, analysis }) =>
    analysis.conflicts
      .filter(({ fact }) => origins[fact] !== "corrected" && origins[fact]?.source === source)
      .map((conflict) => ({ ...conflict, source })),
  );
  return {
    facts: { ...read, ...corrections },
    details: combineDetails(sameFailure),
    origins,
    crashes: distinctCrashes(readings),
    conflicts,
  };
}
