import type { Phrase } from "./phrases";
import { ELSEWHERE, NEGATED, NOT_OBSERVED, NOT_RUN } from "./wording";

const QUESTION =
  /^\W*(?:@\S+ )?(?:(?:is|are|does|did|has|can|could|would|was) (?:it|this|that|you|any\w+|some\w+|there|\d+)|which|what|why|how|anyone)\b(?! (?:i|we) )/;

/** A denial too far before a word of success for the two to be read as one may reverse it, or may not. */
function hasLooseDenial({ text, start, cue }: Phrase): boolean {
  return cue?.outcome === "works" && !NEGATED.test(cue.words) && NEGATED.test(text.slice(0, cue.start - start));
}

/** Takes the verdict from what was not observed, from the word that shows it to the end of the clause. */
export function applyHedges(phrases: Phrase[], endsInQuestionMark: boolean): void {
  const lastAsking = phrases.findLastIndex(({ text }) => QUESTION.test(text));
  // In "It fails on X, is that known?" the question starts late.
  const questionStart = endsInQuestionMark || lastAsking === 0 ? Math.max(lastAsking, 0) : phrases.length;
  let hedge: "aside" | "guess" | null = null;
  for (const [index, phrase] of phrases.entries()) {
    const { text, cue, mentions } = phrase;
    if (phrase.opensClause || (cue && phrase.joint === "and" && /^\W*(?:i|we)\b/.test(text))) hedge = null;
    const notRun = NOT_RUN.exec(text);
    const [word] = [notRun, NOT_OBSERVED.exec(text)]
      .filter((found) => found !== null)
      .sort((a, b) => a.index - b.index);
    const at = phrase.start + (word?.index ?? text.length);
    // "It fails on X if the loop is unrolled" has stated its result by then.
    const isAfterthought = word && cue && mentions[0] && Math.max(cue.end, mentions[0].end) <= at;
    if (isAfterthought) phrase.mentions = mentions.filter(({ start }) => start < at);
    // "It will crash on X" is how reports describe their reproducer.
    if (phrase.outcome === "aside" || (notRun && !isAfterthought && cue?.outcome !== "fails")) hedge = "aside";
    else if ((word && !isAfterthought) || hasLooseDenial(phrase) || index >= questionStart) hedge ??= "guess";
    if (hedge) phrase.outcome = hedge === "guess" && ELSEWHERE.test(text) ? "aside" : hedge;
    // "X only drives the display" has set aside its own subject, and nothing after it.
    if (cue?.outcome === "aside" && !word && (mentions[0]?.end ?? Infinity) <= cue.start) hedge = null;
  }
}
