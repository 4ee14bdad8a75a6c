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
  const [noun = ""] = /^(?:Crash|Failure)(?= in | at )/.exec(name) ?? [];
  const failure = noun ? noun.toLowerCase() + name.slice(noun.length) : `failure: ${name}`;
  return `${strength === "same" ? "Same" : "Similar"} ${failure.trimEnd()}`;
}

/** Failures that contradict each other may still be of one family, as one opcode on two types is. */
function relatedFailure(ours: SignedCrash[], theirs: SignedCrash[]): string[] {
  const ids = new Set(theirs.flatMap(({ signatures }) => signatures.map(({ id }) => id)));
  const widest = ours
    .flatMap(({ signatures, traits }) => (traits.wording === null ? [] : signatures))
    .findLast(({ id, isSpecific }) => !isSpecific && ids.has(id));
  return widest ? [`Related failure: ${widest.name}`] : [];
}

function holds(texts: string[], words: string): boolean {
  return words === "" || texts.some((text) => text.toLowerCase().includes(words.toLowerCase()));
}

/** Short sentences on what two reports have in common. They quote only the report that is being matched. */
export function reasonsFor(
  match: CrashMatch | null,
  ours: SignedCrash[],
  theirs: SignedCrash[],
  shared: Term[],
): string[] {
  const reasons = match ? [crashReason(match)] : relatedFailure(ours, theirs);
  const pass = ours
    .map(({ traits }) => traits)
    .find(({ pass }) => pass !== null && theirs.some(({ traits }) => traits.pass === pass))?.printedPass;
  if (pass && !holds(reasons, pass)) reasons.push(`Also fails in the pass ${pass}`);
  const words: string[] = [];
  for (const { word } of shared) {
    if (words.length < WORDS_NAMED && !holds([...reasons, ...words], word) && !SIGNAL_WORD.test(word)) words.push(word);
  }
  if (words.length > 0) reasons.push(`Also mentions ${words.join(", ")}`);
  return reasons;
}
