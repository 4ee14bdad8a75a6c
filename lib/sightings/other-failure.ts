import { clean } from "@/lib/analysis/clean/clean";
import { blankQuotations } from "@/lib/analysis/clean/quotations";
import { segment } from "@/lib/analysis/segment/segment";
import type { SignedCrash } from "@/lib/analysis/signature/sign-crash";
import type { Analysis } from "@/lib/analysis/types";
import type { Transaction } from "@/lib/db/client";
import { signedCrashesOf } from "@/lib/duplicates/profile";
import { combineFacts, type Reading } from "@/lib/facts/combine-facts";
import type { Corrections } from "@/lib/facts/corrections";
import { loadReadings } from "@/lib/facts/load-readings";
import { isShared } from "@/lib/facts/readings";

const SAYS_SAME = /\b(?:same|still|identical)\b/i;
const SAYS_OTHER = /\b(?:different|another|new|other|instead)\b/i;

/** Far laxer than a claim of a duplicate: one bug may trip an assertion in one build and a signal in the next. */
function mayBeOneBug({ signatures, traits: a }: SignedCrash, { signatures: others, traits: b }: SignedCrash): boolean {
  if (signatures.some(({ id }) => others.some((other) => other.id === id))) return true;
  if (a.pass !== null && b.pass !== null) return a.pass === b.pass;
  if (a.kind === b.kind) return a.wording === null || b.wording === null || a.wording === b.wording;
  return [a.kind, b.kind].includes("signal") && ![a.kind, b.kind].includes("diagnostic");
}

/** The failures of the report and its author's files, or failing that the first that anyone showed. */
function ownCrashes(readings: Reading[], corrections: Corrections): SignedCrash[] {
  const failing = readings.filter((reading) => isShared(reading) && reading.analysis.crashes.length > 0);
  const reported = failing.filter(
    ({ source, authorId }) => source.type !== "comment" && authorId === readings[0]?.authorId,
  );
  return signedCrashesOf(combineFacts(reported.length > 0 ? reported : failing.slice(0, 1), corrections));
}

/** Whether each failure in a text is plainly not the issue's. `readings` are the issue's, the report's first. */
export function showsOtherFailure(analysis: Analysis, readings: Reading[], corrections: Corrections): boolean {
  const ours = ownCrashes(readings, corrections);
  const theirs = signedCrashesOf(combineFacts([{ source: { type: "report" }, authorId: 0, analysis }], {}));
  return (
    ours.length > 0 && theirs.length > 0 && !ours.some((crash) => theirs.some((other) => mayBeOneBug(crash, other)))
  );
}

function saysItIsTheSame(comment: string): boolean {
  const prose = segment(clean(blankQuotations(comment))).filter(({ role }) => role === "prose");
  return prose.some(({ text }) => SAYS_SAME.test(text)) && !prose.some(({ text }) => SAYS_OTHER.test(text));
}

/** With its column's value, which is no Analysis where nothing was read. */
interface ReadComment {
  body: string;
  analysis: unknown;
}

function showsFailure({ analysis }: ReadComment): boolean {
  return Boolean((analysis as Partial<Analysis> | null)?.crashes?.length);
}

/** An author who says that it is the same is believed. */
export function pastesOtherFailure(comment: ReadComment, readings: Reading[], corrections: Corrections): boolean {
  return (
    showsFailure(comment) &&
    showsOtherFailure(comment.analysis as Analysis, readings, corrections) &&
    !saysItIsTheSame(comment.body)
  );
}

/** The same for a comment on a stored issue. */
export async function pastesOtherFailureOn(tx: Transaction, number: number, comment: ReadComment): Promise<boolean> {
  if (!showsFailure(comment)) return false;
  const { readings, corrections } = await loadReadings(tx, number);
  return pastesOtherFailure(comment, readings, corrections);
}
