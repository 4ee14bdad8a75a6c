import type { SignedCrash } from "@/lib/analysis/signature/sign-crash";
import { signedCrashesOf } from "@/lib/duplicates/profile";
import { combineFacts, isShared, type Reading } from "./combine-facts";
import type { Corrections } from "./corrections";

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

/** The report and its author's files, or failing those the first comment of theirs that shows a failure. */
function ownReadings(readings: Reading[]): Reading[] {
  const failing = readings.filter(
    (reading) => reading.authorId === readings[0]?.authorId && isShared(reading) && showsFailure(reading),
  );
  const reported = failing.filter(({ source }) => source.type !== "comment");
  return reported.length > 0 ? reported : failing.slice(0, 1);
}

function needsJudging({ source, authorId, analysis, isVouchedFor }: Reading, reporterId: number | undefined): boolean {
  return analysis.crashes.length > 0 && !isVouchedFor && (source.type === "comment" || authorId !== reporterId);
}

/** Marks the comments, and other people's files, whose every failure is plainly not the reported one. */
export function markOtherFailures(readings: Reading[], corrections: Corrections): Reading[] {
  const judged = readings.filter((reading) => needsJudging(reading, readings[0]?.authorId));
  const own = judged.length > 0 ? ownReadings(readings) : [];
  const ours = own.length > 0 ? signedCrashesOf(combineFacts(own, corrections)) : [];
  if (ours.length === 0) return readings;
  const isOther = (reading: Reading): boolean =>
    !signedCrashesOf(combineFacts([reading], {})).some((theirs) => mayBeAmong(ours, theirs));
  return readings.map((reading) =>
    judged.includes(reading) && !own.includes(reading) && isOther(reading)
      ? { ...reading, isOtherFailure: true }
      : reading,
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
