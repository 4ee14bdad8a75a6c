import { anyOf, findAll } from "../pattern";
import { type Cue, findCues } from "../recognise/outcome-cues";
import type { Span } from "../types";
import type { Mention } from "./mentions";
import {
  BARE_NOUN,
  EXPERIENCED,
  HEARSAY,
  NOT_OBSERVED,
  OTHER_BUSINESS,
  OWN_SETUP,
  SUBJECT,
  WORKAROUND,
} from "./wording";

export type Verdict = "fails" | "works";

/** A verdict with the names that it is about. A "setup" names what the author has, and leaves the verdict to others. */
export interface Statement {
  outcome: Verdict | "setup";
  mentions: Mention[];
}

interface Phrase extends Span {
  text: string;
  /** The word or mark that parts it from the phrase before. */
  joint: string;
  mentions: Mention[];
  /** Names in an earlier phrase that this one speaks of. */
  referents: Mention[];
  cue: Cue | undefined;
  outcome: Verdict | "aside" | null;
}

const MAX_SENTENCE_LENGTH = 1_000;
const MASKS: Record<Mention["axis"], string> = { target: "0", rocmVersion: "1", llvmMajor: "1", optLevel: "2" };
const SENTENCE_END = /(?<!\b(?:e\.g|i\.e|vs|etc))[.!?]+(?=[\s)*]|$)|[。！？]/g;
const QUOTED_OR_STRUCK = /"[^"]{0,200}[01]{3}[^"]{0,200}"|~~[^~]{1,400}~~/g;
const CLAUSE_JOINT =
  /;|\b(?:but|while|whereas|however|although|though|yet(?= (?:it|on|with|\d))|except|unlike|because|which|where|so(?! (?:is|are|does|do|did|far)))\b| [-–—]{1,2} (?=\w+ \w+ \w)|[–—](?=[a-z])/;
const JOINT = anyOf([CLAUSE_JOINT, /[,，；()]|\b(?:and|or|nor|then)\b| [&|/] /], "g");
const QUESTION =
  /^\W*(?:@\S+ )?(?:(?:is|are|does|did|has|can|could|would|was) (?:it|this|that|you|any\w+|some\w+|there|\d+)|which|what|why|how|anyone)\b(?! (?:i|we) )/;

const PREPOSITIONS = "(?:on|in|with|for|at|under|using)";
const DENIES = new RegExp(
  `^\\W*(?:just |only )?(?:not|never|no longer|no)\\b|\\b(?:(?:does|do|did|is|are|was|were|can|could|has)(?: ?not|n't)|can't|won't)(?: ${PREPOSITIONS} .*| any ?more| either)?\\W*$`,
);
const AFFIRMS =
  /\d (?:\w+ )?(?:does|do|did|is|are|was)\W*$|^\W*(?:it|i|we) (?:does|do|did|can|could|is) (?:\w+ )?(?:on|with|in)\b/;
const ECHOES = /^\W*(?:so|neither) (?:is|are|does|do|did)\b|^\W*(?:as (?:is|are|does|do)|likewise|ditto)\b/;
const JOINS_IN = new RegExp(
  `^\\W*(?:also (?:${PREPOSITIONS} )?(?:an? |my )?\\d+|(?:${PREPOSITIONS} )?(?:an? |my )?\\d+ (?:too|as well|also))\\W*$`,
);
const FRONTED = new RegExp(`^\\W*${PREPOSITIONS} (?:\\w+ )?\\d`);
const PAST_SUCCESS = /\b(?:worked|was|were|used to|built|compiled|ran|passed)\b/;
const GENERAL_FACT = /\d (?:is|are|was|has|have|had|does|uses|lacks|supports|ships|comes|needs)\b/;
const SAME_AS_BEFORE = /^same(?: (?:thing|result|behaviou?r|on|with|for))?$/;
const NEGATED = /\b(?:not|no|never|cannot|unable)\b|n't/;

const NAME_LEAD = "(?:(?:the|an?|my|our|version|release|rocm|radeon|amd|instinct) )*$";
const lead = (words: string): RegExp => new RegExp(`\\b(?:${words}) ${NAME_LEAD}`);
const MOVED_BACK =
  /\b(?:downgrad|revert|roll\w* ?back|(?:go|went|switch|mov|fall|fell)\w* back|pinn|stay(?:ing|ed) on)/;
const MOVED = /\b(?:upgrad|updat|mov|switch|migrat|bump|went|going|chang|swapp|downgrad|revert|roll|came|coming)\w*/;
const FROM = lead("from");
/** Names that are there for comparison, or that bound a range. */
const ONLY_COMPARED = lead(
  "instead of|rather than|compared (?:to|with)|than(?: on| with| in)?|prior to|before|until|requires?|needs?|overrid\\w+(?: \\w+){0,2}",
);
const OPEN_RANGE = /^ (?:or|and) (?:above|higher|up)\b/;
const BETWEEN = /\bbetween (?:rocm )?1+ and (?:rocm )?1+/;

const opposite = (verdict: Verdict): Verdict => (verdict === "fails" ? "works" : "fails");
const isVerdict = (outcome: Phrase["outcome"] | undefined): outcome is Verdict =>
  outcome === "fails" || outcome === "works";
const opensClause = ({ joint }: Phrase): boolean =>
  CLAUSE_JOINT.test(`${joint}word word word`.replace(/^\w+?(?=word)/, "$& "));
const countWords = (text: string): number => text.match(/(?<![\w.'-])[a-z][a-z']+(?![\w.]*\d)/g)?.length ?? 0;

function mask(text: string, mentions: Mention[]): string {
  let masked = "";
  for (const { axis, start, end } of mentions)
    masked += text.slice(masked.length, start) + MASKS[axis].repeat(end - start);
  return (masked + text.slice(masked.length))
    .replace(/[A-Z]+/g, (letters) => letters.toLowerCase())
    .replace(/[*`]/g, " ")
    .replace(QUOTED_OR_STRUCK, (part) =>
      countWords(part) > 1 || part.startsWith("~") ? " ".repeat(part.length) : part,
    );
}

/** In "the crash is gone" and "6.3 fixes the crash", the success is said of the trouble. */
function decidingCue(text: string, offset: number, cues: Cue[]): Cue | undefined {
  const word = ({ start, end }: Cue): string => text.slice(start - offset, end - offset);
  const isFragment = countWords(text) <= 3;
  const isNoun = (cue: Cue): boolean =>
    BARE_NOUN.test(word(cue)) &&
    (!SUBJECT.test(text.slice(0, cue.start - offset)) || /\bthe \d+ $/.test(text.slice(0, cue.start - offset)));
  const telling = cues.filter((cue) => isFragment || !isNoun(cue) || EXPERIENCED.test(text));
  const strong = telling.filter((cue) => !isNoun(cue) && !/^confirm/.test(word(cue)));
  const pool = strong.length > 0 ? strong : telling;
  return (
    pool.find(({ outcome }) => outcome === "aside") ??
    pool.find((cue) => NEGATED.test(word(cue))) ??
    pool.find(({ outcome }) => outcome === "works") ??
    pool[0]
  );
}

/** "Works on A fails on B" has lost its comma. */
function splitAtSecondVerdict(span: Span, cues: Cue[], mentions: Mention[]): number | null {
  const [first, second] = cues.filter(({ start }) => start >= span.start && start < span.end);
  const own = mentions.filter(({ start }) => start >= span.start && start < span.end);
  if (!first || !second || first.outcome === second.outcome) return null;
  const between = own.filter(({ start }) => start >= first.end && start < second.start);
  const repeats = (others: Mention[]): Mention | undefined =>
    between.find(({ axis }) => others.some((other) => other.axis === axis));
  if (repeats(own.filter(({ start }) => start >= second.end))) return second.start;
  return repeats(own.filter(({ end }) => end <= first.start))?.start ?? null;
}

function splitPhrases(masked: string, sentence: Span, mentions: Mention[]): Phrase[] {
  const text = masked.slice(sentence.start, sentence.end);
  const cues = findCues(text).map(({ outcome, start, end }) => ({
    outcome,
    start: start + sentence.start,
    end: end + sentence.start,
  }));
  const phrases: Phrase[] = [];
  let [start, joint] = [sentence.start, ""];
  const close = (end: number): void => {
    const cut = splitAtSecondVerdict({ start, end }, cues, mentions);
    if (cut !== null) close(cut);
    const isInside = (span: Span): boolean => span.start >= start && span.start < end;
    const words = masked.slice(start, end);
    if (words.trim() !== "") {
      const cue = decidingCue(words, start, cues.filter(isInside));
      const named = mentions.filter((mention) => isInside(mention) && masked[mention.start] !== " ");
      phrases.push({
        start,
        end,
        text: words,
        joint,
        mentions: named,
        referents: [],
        cue,
        outcome: cue?.outcome ?? null,
      });
      joint = "";
    }
    start = end;
  };
  for (const match of findAll(JOINT, text)) {
    const index = sentence.start + match.index;
    if (cues.some((cue) => cue.start < index && index < cue.end)) continue;
    close(index);
    start = index + match[0].length;
    if (joint === "" || joint === "," || joint === ")") joint = match[0];
  }
  close(sentence.end);
  return phrases;
}

/** Sets aside what was not observed, from the word that shows it to the end of the clause. */
function setAsideUnobserved(phrases: Phrase[], isQuestion: boolean): void {
  let isOpen = false;
  for (const [index, phrase] of phrases.entries()) {
    const { text, joint, cue } = phrase;
    if (opensClause(phrase) || (cue && /^\W*(?:i|we)\b/.test(text) && joint === "and")) isOpen = false;
    const hedge = NOT_OBSERVED.exec(text) ?? HEARSAY.exec(text) ?? OTHER_BUSINESS.exec(text);
    // "It fails on X if I unroll the loop" was observed, and so was "If I use X, it fails".
    const isCondition =
      hedge?.[0] === "if" && /^if (?:i|we) |^if (?:it|that) (?:helps|matters)/.test(text.slice(hedge.index));
    const isAfterthought =
      hedge && cue && phrase.mentions[0] && Math.max(cue.end, phrase.mentions[0].end) <= phrase.start + hedge.index;
    if (isAfterthought) phrase.mentions = phrase.mentions.filter(({ start }) => start < phrase.start + hedge.index);
    const isAsked =
      isQuestion && (QUESTION.test(text) || phrases.slice(index + 1).every((later) => !QUESTION.test(later.text)));
    if ((hedge && !isCondition && !isAfterthought) || isAsked || phrase.outcome === "aside") isOpen = true;
    if (isOpen || (phrase.outcome === "works" && WORKAROUND.test(text))) phrase.outcome = "aside";
  }
}

/** Gives a verdict to phrases that lean on the one before: "but not on X", "X doesn't", "and so does X". */
function resolveEllipses(phrases: Phrase[]): void {
  let previous: Phrase | undefined;
  let isDenied = false;
  for (const phrase of phrases) {
    const { text, joint, cue } = phrase;
    const isSame = cue && SAME_AS_BEFORE.test(text.slice(cue.start - phrase.start, cue.end - phrase.start));
    if (previous && isVerdict(previous.outcome) && (phrase.outcome === null || isSame) && phrase.mentions.length > 0) {
      const wasNegated = NEGATED.test(previous.text);
      if (isSame || ECHOES.test(text) || joint === "nor") phrase.outcome = previous.outcome;
      else if (DENIES.test(text)) phrase.outcome = wasNegated ? previous.outcome : opposite(previous.outcome);
      else if (/^(?:except|unlike)$/.test(joint)) phrase.outcome = opposite(previous.outcome);
      else if (AFFIRMS.test(text) || /^\W*only\b/.test(text))
        phrase.outcome = wasNegated ? opposite(previous.outcome) : null;
    }
    if (!previous && phrase.outcome === null && JOINS_IN.test(text)) phrase.outcome = "fails";
    // "Neither A nor B works" denies a verb that stands far from the denial.
    isDenied ||= /\b(?:neither|none of)\b/.test(text) && !ECHOES.test(text.replace(/neither (?=\d|rocm)/, ""));
    if (isDenied && cue && isVerdict(phrase.outcome)) {
      if (!/neither|none/.test(text.slice(cue.start - phrase.start, cue.end - phrase.start)))
        phrase.outcome = opposite(phrase.outcome);
      isDenied = false;
    }
    if (phrase.outcome !== null) previous = phrase;
  }
}

/** A verdict that names nothing may point back: "X, which works", "X should have fixed it, but it still fails". */
function resolveReferences(phrases: Phrase[]): void {
  for (const [index, phrase] of phrases.entries()) {
    const previous = phrases.slice(0, index).findLast(({ mentions }) => mentions.length > 0);
    if (!previous || !isVerdict(phrase.outcome)) continue;
    const isNew = previous.mentions.every(({ axis }) => !phrase.mentions.some((own) => own.axis === axis));
    const isRelative =
      /^(?:which|where)$/.test(phrase.joint) && previous === phrases[index - 1] && previous.outcome !== "aside";
    const isLetDown =
      phrase.outcome === "fails" &&
      /^(?:but|yet|however|although|though)$/.test(phrase.joint) &&
      (previous.outcome === "aside"
        ? /fix|resolv|work|help/.test(previous.text)
        : previous.outcome === "works" && FRONTED.test(previous.text) && !PAST_SUCCESS.test(previous.text));
    if (isNew && isRelative) phrase.referents = previous.mentions.slice(-1);
    if (isNew && isLetDown) phrase.referents = previous.mentions;
    if (isNew && isLetDown) previous.outcome = "aside";
  }
}

/** The phrase whose verdict a phrase without one shares, as the items of an enumeration do. */
function governor(phrases: Phrase[], index: number): Phrase | undefined {
  const reach = (step: number): Phrase | undefined => {
    for (let at = index + step, next = phrases[at]; next; at += step, next = phrases[at]) {
      if (opensClause(step > 0 ? next : (phrases[at + 1] ?? next))) return undefined;
      if (next.outcome !== null) return next;
    }
    return undefined;
  };
  const [before, after, phrase] = [reach(-1), reach(1), phrases[index]];
  if (!phrase) return undefined;
  const isItem = countWords(phrase.text) <= 5 && !/\b(?:is|are|has|have|uses|was|were|it|this)\b/.test(phrase.text);
  if (!isItem && !OWN_SETUP.test(phrase.text) && !MOVED.test(phrase.text)) return undefined;
  if (after?.outcome === "aside" && (before || OWN_SETUP.test(phrase.text))) return isItem ? before : undefined;
  if (!before || !after) return before ?? after;
  if (phrase.joint === "(") return before;
  const namesFirst = ({ cue, mentions }: Phrase): boolean =>
    (mentions[0]?.start ?? Infinity) < (cue?.start ?? Infinity);
  return namesFirst(before) || (after.mentions.length === 0 && !isItem) ? after : before;
}

/** Leaves out the names that a verdict is not about: the release that was left behind, the one compared with. */
function subjectsOf(masked: string, phrase: Phrase): Mention[] {
  return phrase.mentions.filter(({ start, end }) => {
    const before = masked.slice(Math.max(phrase.start, start - 80), start);
    return (
      !ONLY_COMPARED.test(before) &&
      !OPEN_RANGE.test(masked.slice(end, end + 16)) &&
      !(FROM.test(before) && (MOVED.test(before) || /regress/.test(before)))
    );
  });
}

function readSentence(masked: string, sentence: Span, mentions: Mention[]): Statement[] {
  const text = masked.slice(sentence.start, sentence.end);
  const phrases = splitPhrases(masked, sentence, mentions);
  setAsideUnobserved(phrases, /^[!.]*[?？]/.test(masked.slice(sentence.end, sentence.end + 3)) || QUESTION.test(text));
  resolveEllipses(phrases);
  resolveReferences(phrases);
  const range = BETWEEN.exec(text);
  const statements = new Map<Phrase, Statement>();
  let lastHead: Phrase | undefined;
  for (const [index, phrase] of phrases.entries()) {
    const open = phrases[index - 1]?.outcome === null && phrases[index - 1]?.mentions.length ? lastHead : undefined;
    const head =
      phrase.outcome === null ? (governor(phrases, index) ?? (open?.outcome === null ? open : phrase)) : phrase;
    lastHead = head;
    const isSetup =
      phrase.mentions.length > 0 &&
      ((countWords(text) <= 5 && !GENERAL_FACT.test(text)) ||
        OWN_SETUP.test(text) ||
        /^\W*(?:both|all)\b/.test(phrase.text));
    if (
      head.outcome === "aside" ||
      (phrase.outcome === null && NEGATED.test(phrase.text)) ||
      (head.outcome === null && !isSetup)
    )
      continue;
    const statement = statements.get(head) ?? { outcome: head.outcome ?? "setup", mentions: [] };
    statement.mentions.push(...phrase.referents, ...subjectsOf(masked, phrase));
    statements.set(head, statement);
  }
  const read = [...statements.values()];
  if (!range || read[0]?.outcome !== "fails") return read;
  // "It broke between A and B" names the last good release and the first bad one.
  const good = read[0].mentions.find(({ start }) => start >= sentence.start + range.index);
  read[0].mentions = read[0].mentions.filter((mention) => mention !== good);
  return good && !MOVED_BACK.test(text) ? [{ outcome: "works", mentions: [good] }, ...read] : read;
}

/** What each sentence of a line of prose states. */
export function readSentences(text: string, mentions: Mention[]): Statement[][] {
  const masked = mask(text, mentions);
  const ends = [...findAll(SENTENCE_END, masked).map(({ index }) => index), masked.length];
  return ends.flatMap((end, position) => {
    const start = position === 0 ? 0 : (ends[position - 1] ?? 0) + 1;
    const isReadable = end - start > 1 && end - start <= MAX_SENTENCE_LENGTH;
    return isReadable ? [readSentence(masked, { start, end }, mentions)] : [];
  });
}
