import { findSightings } from "@/lib/analysis/sightings/find-sightings";
import type { Facts, TextSighting } from "@/lib/analysis/types";
import type { Reading } from "@/lib/facts/combine-facts";
import type { Corrections } from "@/lib/facts/corrections";

export type Observation = TextSighting;

/** What something was compiled for, and with. */
export type SetUp = Pick<Facts, "targets" | "rocmVersion" | "llvmMajor" | "optLevel">;

/** A table of results for every GPU and release must not swamp an issue. */
const MAX_PER_TEXT = 200;

export function observationKey({
  outcome,
  target,
  rocmVersion,
  llvmMajor,
  optLevel,
}: Record<keyof Observation, unknown>): string {
  return JSON.stringify([outcome, target, rocmVersion, llvmMajor, optLevel]);
}

export function observationsIn(text: string): Observation[] {
  return findSightings(text).slice(0, MAX_PER_TEXT);
}

export function failuresOn({ targets, rocmVersion, llvmMajor, optLevel }: SetUp): Observation[] {
  if (targets.length === 0 && rocmVersion === null && llvmMajor === null) return [];
  return (targets.length > 0 ? targets : [null]).map((target) => ({
    outcome: "fails",
    target,
    rocmVersion,
    llvmMajor,
    optLevel,
  }));
}

function agree(known: SetUp, other: SetUp): boolean {
  const same = (name: "rocmVersion" | "llvmMajor"): boolean =>
    known[name] === null || other[name] === null || known[name] === other[name];
  const shareTarget =
    known.targets.length === 0 ||
    other.targets.length === 0 ||
    other.targets.some((target) => known.targets.includes(target));
  return shareTarget && same("rocmVersion") && same("llvmMajor");
}

/**
 * The reporter's own set-up. The facts take a target from one text and a version from another, but a
 * sighting may join them only if one person gave both, about the same machine.
 */
export function reportedSetUp(readings: Reading[], reporterId: number, corrections: Corrections): SetUp {
  let setUp: SetUp = { targets: [], rocmVersion: null, llvmMajor: null, optLevel: null };
  for (const { analysis, authorId, isOtherFailure } of readings) {
    if (isOtherFailure) continue;
    if ((authorId !== reporterId && failuresOn(setUp).length > 0) || !agree(setUp, analysis)) continue;
    setUp = {
      targets: setUp.targets.length > 0 ? setUp.targets : analysis.targets,
      rocmVersion: setUp.rocmVersion ?? analysis.rocmVersion,
      llvmMajor: setUp.llvmMajor ?? analysis.llvmMajor,
      optLevel: setUp.optLevel ?? analysis.optLevel,
    };
    if (authorId !== reporterId && failuresOn(setUp).length > 0) break;
  }
  return { ...setUp, ...corrections };
}

/** Whether a person's correction says that the text was misread here. */
export function isCorrectedAway(
  { outcome, target, rocmVersion }: Observation,
  read: SetUp,
  corrections: Corrections,
): boolean {
  const wrongTarget = corrections.targets && target !== null && !corrections.targets.includes(target);
  const wrongVersion =
    corrections.rocmVersion !== undefined &&
    rocmVersion === read.rocmVersion &&
    rocmVersion !== corrections.rocmVersion;
  return outcome === "fails" && Boolean(wrongTarget || (rocmVersion !== null && wrongVersion));
}

/** The failing set-up, and what else the report says, such as the last release that worked on that GPU. */
export function reportObservations(setUp: SetUp, stated: Observation[]): Observation[] {
  const [onlyTarget = null] = setUp.targets.length === 1 ? setUp.targets : [];
  const failures = failuresOn(setUp);
  const isRepeat = (observation: Observation): boolean =>
    failures.some((failure) =>
      (Object.keys(failure) as (keyof Observation)[]).every((name) =>
        [null, failure[name]].includes(observation[name] as null),
      ),
    );
  const others = stated
    .filter((observation) => !isRepeat(observation))
    .map((observation) => {
      const hasVersion = observation.rocmVersion !== null || observation.llvmMajor !== null;
      // "It works in 6.3" is said of the reporter's GPU, and "it works on gfx90a" of their compiler.
      return hasVersion
        ? { ...observation, target: observation.target ?? onlyTarget }
        : {
            ...observation,
            target: observation.target ?? onlyTarget,
            rocmVersion: setUp.rocmVersion,
            llvmMajor: setUp.llvmMajor,
          };
    });
  return [...failures, ...others];
}
