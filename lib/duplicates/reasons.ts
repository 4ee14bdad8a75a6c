import type { SignedCrash } from "@/lib/analysis/signature/sign-crash";
import type { CrashMatch } from "./compare-crashes";
import type { Term } from "./terms";

const WORDS_NAMED = 4;
/** Any crash has these. */
const SIGNAL_WORD = /^(?:seg(?:fault\w*|mentation|v)|sig(?:segv|abrt|nal)|fault|abort\w*|core|dumped)$/i;

function crashReason({ strength, signature, traits: { file, pass, printedPass } }: CrashMatch): string {
  const isAssertion = strength === "same" && signature.name.startsWith("Assertion");
  if (isAssertion && file) return `Same assertion in ${file}`;
  // A signature has the pass's key, which all of its names share.
  const name = printedPass ? `${signature.name} `.replace(` in ${pass} `, () => ` in ${printedPass} `) : signature.name;
  return `${strength === "same" ? "Same" : "Similar"} failure: ${name.trimEnd()}`;
}

/** Short sentences on what two reports have in common. They quote only the report that is being matched. */
export function reasonsFor(
  match: CrashMatch | null,
  ours: SignedCrash[],
  theirs: SignedCrash[],
  shared: Term[],
): string[] {
  const reasons = match ? [crashReason(match)] : [];
  const isSaid = (word: string): boolean => reasons.some((reason) => reason.toLowerCase().includes(word.toLowerCase()));
  const pass = ours
    .map(({ traits }) => traits)
    .find(({ pass }) => pass !== null && theirs.some(({ traits }) => traits.pass === pass))?.printedPass;
  if (pass && !isSaid(pass)) reasons.push(`Also fails in the pass ${pass}`);
  const words = shared.map(({ word }) => word).filter((word) => word !== "" && !isSaid(word) && !SIGNAL_WORD.test(word));
  if (words.length > 0) reasons.push(`Also mentions ${words.slice(0, WORDS_NAMED).join(", ")}`);
  return reasons;
}
