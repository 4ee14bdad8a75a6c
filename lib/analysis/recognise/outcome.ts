import { findAll } from "../pattern";
import type { Span } from "../types";
import { type Cue, findCues, type Outcome } from "./outcome-cues";

const REACH = 240;
const SENTENCE_END = /(?<!\b(?:e\.g|i\.e|vs|etc))[.!?](?=\s|$)|[。！？]/g;
const CLAUSE_END =
  /[;；，]|\b(?:but|while|whereas|however|although|though|except|unlike|until|because|so(?! (?:is|are|does|do|far)))\b|\((?=\S+ \S+ [^)]|(?:works|fails|not) )| [-–—]{1,2} (?=\w+ \w+ \w)/gi;
const PHRASE_END = /,|\b(?:and|or|then)\b/gi;

const NAME_WORDS = String.raw`(?:[\w+-]{1,12}[ /-]){0,3}?`;
const PREPOSITION = new RegExp(String.raw`\b(?:on|in|with|for|at|under|using|since|of) ${NAME_WORDS}$`, "i");
const FRONTED = new RegExp(String.raw`^\W*(?:on|in|with|for|under|using) ${NAME_WORDS}$`, "i");
const OVER_TIME = /\b(?:now|after|since|latest|newer|later|upgrad\w+|updat\w+|any ?more)\b/i;
const CONTRASTED = new RegExp(
  String.raw`(?:(?:^|\bbut|,|\band|\()\s*not|\bunlike|\bexcept) (?:(?:on|in|with|for|at) )?${NAME_WORDS}$`,
  "i",
);
const QUESTION = /^\W*(?:is|are|does|do|did|has|have|can|could|would|will|should)\b/i;
const ASKS_FOR_MORE = /\b(?:also|still|too|you|as well)\b/i;
const ECHOES_NOT = /^\W*(?:it )?(?:does|do|did|is|are|was)(?: not|n't)\W*$/i;

const MOVING_UP = "(?:upgrad|updat|mov|switch|migrat|bump|went|going|chang)\\w*";
const MOVING_BACK = "(?:downgrad|revert|roll\\w* ?back|(?:go|went|switch)\\w* back|fall\\w* back|pinn)\\w*";
const near = (words: string): RegExp => new RegExp(`\\b${words} ${NAME_WORDS}$`, "i");

/** What the words just before a name say of it when nothing else does, or in spite of the rest. */
const LEAD_INS: { pattern: RegExp; outcome: Outcome; overridesCues: boolean }[] = [
  { pattern: near(`${MOVING_BACK}(?: \\S+){0,3} from(?!.* to )`), outcome: "fails", overridesCues: true },
  { pattern: near(`(?:${MOVING_UP}|regress\\w+)(?: \\S+){0,3} from(?!.* to )`), outcome: "aside", overridesCues: true },
  {
    pattern: near(
      "(?:instead of|rather than|compared (?:to|with)|than(?: on| with| in)?|prior to|before|versus|vs\\.?)",
    ),
    outcome: "aside",
    overridesCues: true,
  },
  {
    pattern: /\b(?:overrid\w*|masquerad\w*|spoof\w*|pretend\w*|emulat\w*)(?: (?:it|to|as|be|with)){0,3} $/i,
    outcome: "aside",
    overridesCues: true,
  },
  { pattern: near("(?:requires?|needs?|at least)"), outcome: "aside", overridesCues: false },
  { pattern: near(`${MOVING_BACK}(?: \\S+){0,5} (?:to|at)`), outcome: "works", overridesCues: false },
  {
    pattern: near(`(?:${MOVING_UP}(?: \\S+){0,5} to|since|starting (?:with|from|in))`),
    outcome: "fails",
    overridesCues: false,
  },
];

/** The stretch around a mention that no boundary crosses. */
function enclosing(boundary: RegExp, text: string, within: Span, mention: Span): Span {
  let { start, end } = within;
  for (const match of findAll(boundary, text.slice(within.start, within.end))) {
    const index = within.start + match.index;
    if (index + match[0].length <= mention.start) start = index + match[0].length;
    else if (index >= mention.end) end = Math.min(end, index);
  }
  return { start, end };
}

function inside(cues: Cue[], { start, end }: Span): Cue[] {
  return cues.filter((cue) => cue.start >= start && cue.start < end);
}

function opposite(cue: Cue | undefined): Outcome | null {
  return cue?.outcome === "fails" ? "works" : cue?.outcome === "works" ? "fails" : null;
}

/** True for the rest of an enumeration, which shares the verdict of its first or last item. */
function isEnumeration(text: string): boolean {
  const isShort = (item: string): boolean => item.trim().split(/\s+/).length <= 4 && !/\b(?:i|we|it)\b/i.test(item);
  // The first item carries the rest of the verb's phrase, and ends in a name like the others.
  return text
    .split(PHRASE_END)
    .every((item, index) => isShort(item) || (index === 0 && /\d\w*(?: \w{1,3})?\)? ?$/.test(item)));
}

function nearestCue(text: string, cues: Cue[], clause: Span, mention: Span): Cue | undefined {
  const phrase = enclosing(PHRASE_END, text, clause, mention);
  const before = cues.findLast(({ end }) => end <= mention.start);
  const after = cues.find(({ start }) => start >= mention.end);
  const ownBefore = before && before.start >= phrase.start ? before : undefined;
  // In "the crash on X is gone" and "X works around the bug", success is said of the trouble.
  const ownAfter = inside(cues, { start: mention.end, end: phrase.end })[0];
  if (ownBefore && ownAfter) {
    const isPredicate = /^\W*(?:is|was|are|were|has been) /.test(text.slice(mention.end, ownAfter.start + 1));
    return PREPOSITION.test(text.slice(phrase.start, mention.start)) && !isPredicate ? ownBefore : ownAfter;
  }
  if (ownBefore) return inside(cues, phrase).find(({ outcome }) => outcome !== "fails") ?? ownBefore;
  if (ownAfter) return ownAfter;
  if (before && isEnumeration(text.slice(before.end, mention.start))) return before;
  if (after && isEnumeration(text.slice(phrase.start, after.start))) return after;
  const lead = text.slice(clause.start, mention.start);
  return FRONTED.test(lead) || /^\W*(?:when|if)\b/i.test(lead) ? after : undefined;
}

/** What a line of prose says of the GPU, version or flag at `start`..`end`; null when it only names it. */
export function outcomeAt(line: string, start: number, end: number): Outcome | null {
  const offset = Math.max(start - REACH, 0);
  // The mention itself may be a whole command, whose words say nothing.
  const width = Math.min(end - start, 8);
  const text = line.slice(offset, start) + "0".repeat(width) + line.slice(end, end + REACH);
  const mention = { start: start - offset, end: start - offset + width };
  const sentence = enclosing(SENTENCE_END, text, { start: 0, end: text.length }, mention);
  const clause = enclosing(CLAUSE_END, text, sentence, mention);
  const cues = findCues(text.slice(sentence.start, sentence.end)).map((cue) => ({
    outcome: cue.outcome,
    start: cue.start + sentence.start,
    end: cue.end + sentence.start,
  }));
  const lead = text.slice(Math.max(sentence.start, mention.start - 80), mention.start);
  const previousCue = cues.findLast((cue) => cue.end <= mention.start);

  const question = text[sentence.end] === "?" ? QUESTION.exec(text.slice(sentence.start, sentence.end)) : null;
  if (question) return ASKS_FOR_MORE.test(question.input) ? "aside" : null;
  const leadIn = LEAD_INS.find(({ pattern }) => pattern.test(lead));
  if (leadIn?.overridesCues) return leadIn.outcome;
  const contrast = CONTRASTED.exec(lead);
  const isBareContrast = contrast && (previousCue?.end ?? 0) <= mention.start - contrast[0].length;
  if (isBareContrast) return opposite(previousCue ?? cues[0]) ?? "aside";
  if (ECHOES_NOT.test(text.slice(mention.end, clause.end))) return opposite(previousCue);

  const cue = nearestCue(text, inside(cues, clause), clause, mention);
  if (!cue) return leadIn?.outcome ?? null;
  // "On X, this works but that fails" compares two programs on one X.
  const rest = text.slice(clause.end, sentence.end);
  const isSetting =
    FRONTED.test(text.slice(sentence.start, mention.start)) && !OVER_TIME.test(rest) && !/\d\.\d|\d{3}/.test(rest);
  const failsLater = cues.some((later) => later.start >= clause.end && later.outcome === "fails");
  return cue.outcome === "works" && isSetting && failsLater ? "fails" : cue.outcome;
}

const CONDITION =
  /(?<![\w-])-{1,2}[A-Za-z]|\w=\w|\b(?:if|when|once|unless|without|as long as|other|rest|else|only|(?:remov|disabl|dropp|add|sett)ing|[fi]p?(?:8|16|32|64)|bf16)\b/i;

/** True where the sentence puts a success down to something else than the mention: a flag, a type, another program. */
export function isConditional(line: string, start: number, end: number): boolean {
  const offset = Math.max(start - REACH, 0);
  const text = line.slice(offset, start).replace(/\S*$/, "");
  const whole = text + line.slice(end, end + REACH);
  const sentence = enclosing(
    SENTENCE_END,
    whole,
    { start: 0, end: whole.length },
    { start: text.length, end: text.length },
  );
  return CONDITION.test(whole.slice(sentence.start, sentence.end));
}
