import { isVerdict, opposite } from "./cues";
import type { Phrase } from "./phrases";
import { NEGATED, PREPOSITION } from "./wording";

const DENIES = new RegExp(
  `^\\W*(?:just |only )?(?:not|never|no)\\b|\\b(?:(?:does|do|did|is|are|was|were|can|could|has)(?: ?not|n't)|can't|won't)(?: ${PREPOSITION} .*| any ?more| either)?\\W*$`,
);
const AFFIRMS =
  /\d (?:\w+ )?(?:does|do|did|is|are|was)\W*$|^\W*(?:it|i|we) (?:does|do|did|can|could|is) (?:\w+ )?(?:on|with|in)\b|^\W*only\b/;
const ECHOES = /^\W*(?:so|neither|as) (?:is|are|does|do|did)\b|^\W*(?:likewise|ditto)\b/;
const SAME = /^same(?: (?:thing|result|behaviou?r|on|with|for))?$/;
const NAME = `(?:${PREPOSITION} )?(?:an? |my )?\\d+`;
const JOINS_IN = new RegExp(`^\\W*(?:also ${NAME}|${NAME} (?:too|as well|also))\\W*$`);
const NEITHER = /\b(?:neither(?! (?:is|are|does|do|did)\b)|none of)\b/;
const CONTRASTS = /^(?:but|yet|however|although|though)$/;
const FRONTED = new RegExp(`^\\W*${PREPOSITION} (?:\\w+ )?\\d`);
const PAST_SUCCESS = /\b(?:worked|was|were|used to|built|compiled|ran|passed)\b/;

/** The verdict of a phrase that leans on another: "but not on X", "X doesn't", "and so does X". */
function leaningOutcome({ text, joint, cue, outcome }: Phrase, other: Phrase | undefined): Phrase["outcome"] {
  if (!other) return outcome ?? (JOINS_IN.test(text) ? "fails" : null);
  if (!isVerdict(other.outcome)) return outcome;
  if (cue) return SAME.test(cue.words) && outcome === "fails" ? other.outcome : outcome;
  if (outcome !== null) return outcome;
  const wasNegated = NEGATED.test(other.text);
  if (ECHOES.test(text) || joint === "nor") return other.outcome;
  if (DENIES.test(text)) return wasNegated ? other.outcome : opposite(other.outcome);
  return joint === "except" || joint === "unlike" || (wasNegated && AFFIRMS.test(text))
    ? opposite(other.outcome)
    : null;
}

/** Completes the verdicts that a sentence leaves half said. */
export function resolveEllipses(phrases: Phrase[]): void {
  let previous: Phrase | undefined;
  let isDenied = false;
  for (const phrase of phrases) {
    const other = previous ?? (phrase.joint === "unlike" ? phrases.find(({ outcome }) => outcome) : undefined);
    if (phrase.mentions.length > 0) phrase.outcome = leaningOutcome(phrase, other);
    // "Neither A nor B works" denies a verb that stands far from the denial.
    isDenied ||= NEITHER.test(phrase.text);
    if (isDenied && phrase.cue && isVerdict(phrase.outcome)) {
      if (!NEITHER.test(phrase.cue.words)) phrase.outcome = opposite(phrase.outcome);
      isDenied = false;
    }
    if (phrase.outcome !== null) previous = phrase;
  }
}

/** True where a failure takes back a hope or half a success: "X should fix it, but it still fails". */
function isLetDown(earlier: Phrase, { outcome, joint }: Phrase): boolean {
  if (outcome !== "fails" || !CONTRASTS.test(joint)) return false;
  if (earlier.outcome === "works") return FRONTED.test(earlier.text) && !PAST_SUCCESS.test(earlier.text);
  return earlier.outcome !== "fails" && earlier.outcome !== null && /fix|resolv|work|help/.test(earlier.text);
}

/** Moves names to the verdict that points back at them, as in "X, which works". */
export function resolveReferences(phrases: Phrase[]): void {
  let earlier: Phrase | undefined;
  for (const [index, phrase] of phrases.entries()) {
    const isNew = earlier?.mentions.every(({ axis }) => !phrase.mentions.some((own) => own.axis === axis));
    if (earlier && isNew && isVerdict(phrase.outcome)) {
      const isRelative = /^(?:which|where)$/.test(phrase.joint) && earlier === phrases[index - 1];
      const count = isLetDown(earlier, phrase)
        ? earlier.mentions.length
        : Number(isRelative && earlier.outcome !== "aside");
      if (count > 0) phrase.mentions.unshift(...earlier.mentions.splice(-count));
    }
    if (phrase.mentions.length > 0) earlier = phrase;
  }
}
