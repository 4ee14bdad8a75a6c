import { findAll } from "../pattern";
import type { Span } from "../types";
import { isVerdict, type Outcome, type Verdict } from "./cues";
import { resolveEllipses, resolveReferences } from "./ellipses";
import { applyHedges } from "./hedges";
import { findLeadIn, MOVING } from "./lead-ins";
import type { Mention } from "./mentions";
import { type Phrase, splitPhrases } from "./phrases";
import { countWords, NEGATED, OWN_SETUP, WORKAROUND } from "./wording";

/** A verdict with the names that it is about. A "setup" names what the author has, and leaves the verdict to others. */
export interface Statement {
  outcome: Verdict | "setup";
  mentions: Mention[];
}

export interface Sentence {
  /** In lower case, with its names masked. */
  text: string;
  names: Mention[];
  /** What it states in so many words. */
  statements: Statement[];
  /** What it states or implies of each name: an upgrade that is complained of is to the release that fails. */
  outcomes: Map<Mention, Outcome>;
}

const MAX_SENTENCE_LENGTH = 1_200;
const MASKS: Record<Mention["axis"], string> = { target: "0", rocmVersion: "1", llvmMajor: "1", optLevel: "2" };
const SENTENCE_END = /(?<!\b(?:e\.g|i\.e|vs|etc))[.!?]+(?=[\s)*]|$)|[。！？]/g;
const QUOTED_OR_STRUCK = /"[^"]{1,400}"|~~[^~]{1,400}~~/g;
const HAS_VERB = /\b(?:is|are|has|have|uses|was|were|it|this)\b/;
const GENERAL_FACT = /\d (?:is|are|was|has|have|had|does|uses|lacks|supports|ships|comes|needs)\b/;
const POINTS_BACK = /\b(?:there(?! (?:is|are|was|were)\b|'s)|on (?:it|that|those|them)|(?:that|this) one)\b/;
const OPEN_RANGE = /^ (?:or|and) (?:above|higher|up)\b/;
const FIRST_OF_RANGE = /\bbetween (?:rocm )?$/;

/** The line in lower case, with digits for its names and spaces for the sentences that it quotes or strikes out. */
function mask(text: string, mentions: Mention[]): string {
  let masked = "";
  for (const { axis, start, end } of mentions) {
    masked += text.slice(masked.length, start) + MASKS[axis].repeat(end - start);
  }
  return (masked + text.slice(masked.length))
    .replace(/[A-Z]+/g, (letters) => letters.toLowerCase())
    .replace(/[*`]/g, " ")
    .replace(QUOTED_OR_STRUCK, (part) =>
      part.startsWith("~") || (/000|111/.test(part) && countWords(part) > 1) ? " ".repeat(part.length) : part,
    );
}

/** The phrase whose verdict a phrase without one shares, as the items of an enumeration do. */
function governor(phrases: Phrase[], index: number, phrase: Phrase): Phrase | undefined {
  const isItem = countWords(phrase.text) <= 5 && !HAS_VERB.test(phrase.text);
  const isOwn = OWN_SETUP.test(phrase.text);
  if (!isItem && !isOwn && !MOVING.test(phrase.text)) return undefined;
  const reach = (step: number): Phrase | undefined => {
    for (let at = index + step, next = phrases[at]; next; at += step, next = phrases[at]) {
      if (phrases[step > 0 ? at : at + 1]?.opensClause) return undefined;
      if (next.outcome !== null) return next;
    }
    return undefined;
  };
  const [before, after] = [reach(-1), reach(1)];
  // "I use X, and the small tests pass" and "I use X, and will try Y" give no verdict on X.
  const isOtherMatter =
    after && (!isVerdict(after.outcome) || (after.outcome === "works" && WORKAROUND.test(after.text)));
  if (isOtherMatter && (before || isOwn)) return isItem ? before : undefined;
  if (!before) return after;
  const namesFirst = (before.mentions[0]?.start ?? Infinity) < (before.cue?.start ?? Infinity);
  const isClosed = before.cue?.outcome === "aside" ? namesFirst : isOwn && !isItem && before.outcome === "works";
  if (!after) return isClosed && phrase.joint !== "(" ? undefined : before;
  return phrase.joint !== "(" && (namesFirst || (after.mentions.length === 0 && !isItem)) ? after : before;
}

/** Each phrase that holds a verdict, or starts a run of names without one, with all the names that belong to it. */
function groupNames(phrases: Phrase[]): Map<Phrase, Mention[]> {
  const groups = new Map<Phrase, Mention[]>();
  let run: Phrase | undefined;
  for (const [index, phrase] of phrases.entries()) {
    const isDenied = phrase.outcome === null && NEGATED.test(phrase.text);
    const head = phrase.outcome !== null || isDenied ? phrase : (governor(phrases, index, phrase) ?? run ?? phrase);
    run = head.outcome === null && !isDenied && phrase.mentions.length > 0 ? head : undefined;
    groups.set(head, [...(groups.get(head) ?? []), ...phrase.mentions]);
  }
  return groups;
}

function isSetup({ text }: Phrase, sentence: string): boolean {
  const isFragment = countWords(sentence) <= 5 && !GENERAL_FACT.test(sentence);
  return !NEGATED.test(text) && (isFragment || OWN_SETUP.test(sentence) || /^\W*(?:both|all)\b/.test(text));
}

function readSentence(masked: string, span: Span, mentions: Mention[]): Sentence {
  const phrases = splitPhrases(masked, span, mentions);
  applyHedges(phrases, /^[!.]*[?？]/.test(masked.slice(span.end, span.end + 3)));
  resolveEllipses(phrases);
  resolveReferences(phrases);

  const text = masked.slice(span.start, span.end);
  const statements: Statement[] = [];
  const outcomes = new Map<Mention, Outcome>();
  for (const [head, names] of groupNames(phrases)) {
    const stated = head.outcome === "guess" ? null : head.outcome;
    const subjects: Mention[] = [];
    for (const name of names) {
      const before = masked.slice(Math.max(span.start, name.start - 80), name.start);
      const leadIn = name.start < head.start && /^(?:which|where)$/.test(head.joint) ? undefined : findLeadIn(before);
      // "It broke between A and B" names the last good release and the first bad one.
      const isLastGood = stated === "fails" && FIRST_OF_RANGE.test(before);
      const outcome = isLastGood ? "works" : leadIn?.isExempt ? leadIn.outcome : (stated ?? leadIn?.outcome);
      if (outcome) outcomes.set(name, outcome);
      if (isLastGood) statements.push({ outcome: "works", mentions: [name] });
      else if (!leadIn?.isExempt && !OPEN_RANGE.test(masked.slice(name.end, name.end + 16))) subjects.push(name);
    }
    if (isVerdict(head.outcome)) {
      if (head.outcome === "fails" || !WORKAROUND.test(head.text))
        statements.push({ outcome: head.outcome, mentions: subjects });
    } else if (head.outcome === null && subjects.length > 0 && isSetup(head, text)) {
      statements.push({ outcome: "setup", mentions: subjects });
    }
  }
  return { text, names: phrases.flatMap(({ mentions }) => mentions), statements, outcomes };
}

/** "No trouble there." is said of the names in the sentence before. */
function carryBack({ text, names, statements }: Sentence, previous: Sentence | undefined): void {
  const outcome = statements[0]?.outcome;
  if (!previous || previous.outcomes.size > 0 || names.length > 0 || !isVerdict(outcome) || !POINTS_BACK.test(text))
    return;
  for (const name of previous.names) previous.outcomes.set(name, outcome);
}

/** What each sentence of a line of prose says of the names in it, which are in order and do not overlap. */
export function readSentences(text: string, mentions: Mention[]): Sentence[] {
  const masked = mask(text, mentions);
  const spoken = mentions.filter(({ start }) => masked[start] !== " ");
  const ends = [...findAll(SENTENCE_END, masked).map(({ index }) => index), masked.length];
  const sentences = ends.flatMap((end, position) => {
    const start = (ends[position - 1] ?? -1) + 1;
    return end - start > 1 && end - start <= MAX_SENTENCE_LENGTH ? [readSentence(masked, { start, end }, spoken)] : [];
  });
  for (const [index, sentence] of sentences.entries()) carryBack(sentence, sentences[index - 1]);
  return sentences;
}
