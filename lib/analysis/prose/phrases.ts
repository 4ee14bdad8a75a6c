import { anyOf, findAll } from "../pattern";
import type { Span } from "../types";
import { type Cue, findCues, type Outcome } from "./cues";
import type { Mention } from "./mentions";
import { ARTICLE, EXPERIENCED, NEGATED, NOUN } from "./wording";

/** The words between two commas or conjunctions, which hold one verdict at most. */
export interface Phrase extends Span {
  text: string;
  /** The word or mark that parts it from the phrase before. */
  joint: string;
  opensClause: boolean;
  mentions: Mention[];
  cue: Cue | undefined;
  /** "guess" is a result that nobody saw. */
  outcome: Outcome | "guess" | null;
}

const CLAUSE_JOINT =
  /[;；，]|:(?= only )|\b(?:but|while|whereas|however|nevertheless|although|though|yet(?= (?:it|on|with|\d))|except|unlike|because|which|where|so(?! (?:is|are|does|do|did|far)))\b| [-–—]{1,2} (?=\w+ \w+ \w)|[–—](?=[a-z])/;
const JOINT = anyOf([`(${CLAUSE_JOINT.source})`, /[,()]|\b(?:and|or|nor|then)\b| [&|/] /], "g");

/** In "the crash is gone" and "6.3 fixes the crash", the success is said of the trouble. */
function decidingCue(masked: string, { start, end }: Span, cues: Cue[]): Cue | undefined {
  if (cues.length === 0) return undefined;
  const isNoun = (cue: Cue): boolean =>
    NOUN.test(cue.words) && ARTICLE.test(masked.slice(Math.max(start, cue.start - 60), cue.start));
  const verbs = cues.filter((cue) => !isNoun(cue) && !/^(?:confirm|verified)/.test(cue.words));
  const isTelling = (cue: Cue): boolean => !isNoun(cue) || EXPERIENCED.test(masked.slice(start, end));
  const pool = verbs.length > 0 ? verbs : cues.filter(isTelling);
  return (
    pool.find(({ outcome }) => outcome === "aside") ??
    pool.find(({ words }) => NEGATED.test(words)) ??
    pool.find(({ outcome }) => outcome === "works") ??
    pool[0]
  );
}

/** Where "works on A fails on B" has lost its comma. */
function secondVerdict([first, second]: Cue[], mentions: Mention[]): number | undefined {
  if (!first || !second || first.outcome === second.outcome) return undefined;
  const between = mentions.filter(({ start }) => start >= first.end && start < second.start);
  const repeated = (others: Mention[]): Mention | undefined =>
    between.find(({ axis }) => others.some((other) => other.axis === axis));
  if (repeated(mentions.filter(({ start }) => start >= second.end))) return second.start;
  return repeated(mentions.filter(({ end }) => end <= first.start))?.start;
}

/** The phrases of one sentence of a masked line, each with the verdict that its own words give. */
export function splitPhrases(masked: string, sentence: Span, mentions: Mention[]): Phrase[] {
  const text = masked.slice(sentence.start, sentence.end);
  const cues = findCues(text, sentence.start);
  const phrases: Phrase[] = [];
  let [start, joint, opensClause] = [sentence.start, "", false];
  const close = (end: number): void => {
    const inside = <Part extends Span>(parts: Part[]): Part[] =>
      parts.filter((part) => part.start >= start && part.start < end);
    const cut = secondVerdict(inside(cues), inside(mentions));
    if (cut !== undefined) close(cut);
    const words = masked.slice(start, end);
    if (words.trim() !== "") {
      const cue = decidingCue(masked, { start, end }, inside(cues));
      const outcome = cue?.outcome ?? null;
      phrases.push({ start, end, text: words, joint, opensClause, mentions: inside(mentions), cue, outcome });
      [joint, opensClause] = ["", false];
    }
    start = end;
  };
  for (const { index, 0: mark, 1: clauseMark } of findAll(JOINT, text)) {
    const at = sentence.start + index;
    if (cues.some((cue) => cue.start < at && at < cue.end)) continue;
    close(at);
    start = at + mark.length;
    if (!opensClause) [joint, opensClause] = [mark, clauseMark !== undefined];
  }
  close(sentence.end);
  return phrases;
}
