import { analyze } from "@/lib/analysis/analyze";
import { signatureOf } from "@/lib/analysis/signature/sign-crashes";
import { LIMITS } from "@/lib/limits";
import { term } from "./edit-query";
import { QUOTED } from "./query-tokens";
import { TERM_KEYS } from "./term-help";

/** A search box drops line breaks, so a dump is also told by its own words. One typed message stays a text search. */
const DUMP_MARK = /Stack dump:|PLEASE submit a bug|#\d+ +0x[\da-f]{6}|Assertion [`'"].*failed/;

const PHRASE = new RegExp(QUOTED, "g");
const TERM = String.raw`-?(?:${TERM_KEYS.join("|")}):(?![:/\\])(?:${QUOTED}|[^\s()"“”])+`;
const TERM_AT_AN_END = new RegExp(`^${TERM}(?= )|(?<= )${TERM}$`, "i");
/** The box starts with the one and holds the other after a paste, so neither was meant for this crash. */
const LEFT_IN_THE_BOX = /^(?:is:open$|signature:)/;

/** Parts a line into the terms at its ends and what was pasted between them. */
function splitTerms(line: string): { terms: string[]; pasted: string } {
  const match = TERM_AT_AN_END.exec(line);
  if (!match) return { terms: [], pasted: line };
  const { terms, pasted } = splitTerms(line.replace(TERM_AT_AN_END, "").trim());
  return { terms: [match[0], ...terms], pasted };
}

/** The search for a pasted crash, or null if the text is an ordinary query. */
export function queryOfDump(text: string): string | null {
  const line = text.trim();
  const couldBeTyped = text.length <= LIMITS.queryLength && !line.includes("\n");
  // What is in quotes is a phrase to look for.
  if (couldBeTyped && !DUMP_MARK.test(line.replace(PHRASE, '""'))) return null;
  const { terms, pasted } = couldBeTyped ? splitTerms(line) : { terms: [], pasted: text.replace(/^is:open +/, "") };
  // Keeping the terms without their OR would search for something else.
  if (couldBeTyped && /^OR | OR$/.test(pasted)) return null;
  const signature = signatureOf(analyze(pasted));
  return signature && [...terms.filter((each) => !LEFT_IN_THE_BOX.test(each)), term("signature", signature)].join(" ");
}
