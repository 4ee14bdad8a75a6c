import type { SignedCrash } from "@/lib/analysis/signature/sign-crash";
import type { CrashMatch } from "./compare-crashes";
import type { Term } from "./terms";

const WORDS_NAMED = 4;

function crashReason({ strength, signature, traits }: CrashMatch): string {
  const isAssertion = strength === "same" && signature.name.startsWith("Assertion");
  if (isAssertion && traits.file) return `Same assertion in ${traits.file}`;
  return `${strength === "same" ? "Same" : "Similar"} failure: ${signature.name}`;
}

/** Short sentences on what two reports have in common. They quote only the report that is being matched. */
export function reasonsFor(
  match: CrashMatch | null,
  ours: SignedCrash[],
  theirs: SignedCrash[],
  shared: Term[],
): string[] {
  const reasons = match ? [crashReason(match)] : [];
  const isSaid = (word: string): boolean => reasons.some((reason) => reason.includes(word));
  const pass = ours
    .map(({ traits }) => traits.pass)
    .find((name) => name !== null && theirs.some(({ traits }) => traits.pass === name));
  if (pass && !isSaid(pass)) reasons.push(`Also fails in the pass ${pass}`);
  const words = shared.map(({ word }) => word).filter((word) => word !== "" && !isSaid(word));
  if (words.length > 0) reasons.push(`Also mentions ${words.slice(0, WORDS_NAMED).join(", ")}`);
  return reasons;
}
