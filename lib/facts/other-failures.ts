import type { SignedCrash } from "@/lib/analysis/signature/sign-crash";
import type { Symptom } from "@/lib/analysis/types";
import { signedCrashesOf } from "@/lib/duplicates/profile";
import { combineFacts, isShared, type Reading } from "./combine-facts";
import type { Corrections } from "./corrections";

/** The compiler accepts such a program, so an error in its source is someone's trouble in building it. */
const COMPILES: Symptom[] = ["wrong-result", "runtime-fault", "hang", "slow"];

/** Far laxer than a claim of a duplicate: one bug may trip an assertion in one build and a signal in the next. */
function mayBeOneBug({ signatures, traits: ours }: SignedCrash, other: SignedCrash): boolean {
  const theirs = other.traits;
  if (signatures.some(({ id }) => other.signatures.some((signature) => signature.id === id))) return true;
  if (ours.pass !== null && theirs.pass !== null) return ours.pass === theirs.pass;
  if (theirs.wording === null || ours.wording === theirs.wording) return true;
  // A failure without words may be any other, but a signal is no error in the source.
  return ours.wording === null && !(ours.kind === "signal" && theirs.kind === "diagnostic");
}

function mayBeAmong(ours: SignedCrash[], theirs: SignedCrash): boolean {
  const isError = ({ traits }: SignedCrash): boolean => traits.kind === "diagnostic";
  // A report may quote only the error that a compiler printed before it crashed.
  return (ours.every(isError) && !isError(theirs)) || ours.some((crash) => mayBeOneBug(crash, theirs));
}

/** A title only sums a failure up, in the reporter's words. */
function showsFailure({ source, analysis }: Reading): boolean {
  return analysis.crashes.length > (source.type === "report" && analysis.evidence.kind?.line === 1 ? 1 : 0);
}

/** The report with its files, or failing that the first reply in which its author shows a failure. */
function ownReadings(readings: Reading[], fits: (reading: Reading) => boolean): Reading[] {
  const failing = readings.filter(
    (reading) => reading.authorId === readings[0]?.authorId && isShared(reading) && showsFailure(reading),
  );
  const reported = failing.filter(({ isReply }) => !isReply);
  return reported.length > 0 ? reported : failing.filter(fits).slice(0, 1);
}

/** Marks the replies whose every failure is plainly not the reported one. */
export function markOtherFailures(readings: Reading[], corrections: Corrections): Reading[] {
  const isJudged = ({ isReply, analysis }: Reading): boolean => Boolean(isReply) && analysis.crashes.length > 0;
  if (!readings.some(isJudged)) return readings;
  const symptom = corrections.symptom ?? readings[0]?.analysis.symptom;
  const fits = ({ analysis }: Reading): boolean =>
    !COMPILES.some((each) => each === symptom) || analysis.crashes.some(({ kind }) => kind !== "diagnostic");
  const own = ownReadings(readings, fits);
  const ours = own.length > 0 ? signedCrashesOf(combineFacts(own, corrections)) : [];
  const isOther = (reading: Reading): boolean => {
    if (reading.heldTo) return reading.heldTo === "other";
    if (ours.length === 0) return !fits(reading);
    return !signedCrashesOf(combineFacts([reading], {})).some((theirs) => mayBeAmong(ours, theirs));
  };
  return readings.map((reading) =>
    isJudged(reading) && !own.includes(reading) && isOther(reading) ? { ...reading, isOtherFailure: true } : reading,
  );
}

/** An archive is another failure only if all of its logs are. */
export function idsOfOtherFailures(readings: Reading[], type: "comment" | "file"): number[] {
  const idsOf = (isOther: boolean): number[] =>
    readings.flatMap(({ source, analysis, isOtherFailure = false }) =>
      source.type === type && analysis.crashes.length > 0 && isOtherFailure === isOther ? [source.id] : [],
    );
  const counted = new Set(idsOf(false));
  return idsOf(true).filter((id) => !counted.has(id));
}
