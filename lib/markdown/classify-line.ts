import {
  CERTAIN_SHAPES,
  DIVIDER_SHAPES,
  FRAGMENT_SHAPES,
  LIKELY_SHAPES,
  LOG_PREFIX,
  MESSAGE_SHAPES,
  PROMPT_SHAPES,
  type ShapeTable,
} from "./line-shapes";

export type LineKind =
  | "blank"
  /** A dump by itself. */
  | "machine"
  /** A dump by itself, whose output follows. */
  | "prompt"
  /** Joins a dump that it touches. */
  | "fragment"
  /** A fragment, unless Markdown has a use for it. */
  | "divider"
  /** Could be either; part of a dump only between machine lines or after a prompt. */
  | "unknown"
  /** Reads like words; part of a dump only between machine lines. */
  | "wordy"
  /** Never part of a dump. */
  | "prose"
  | "fence";

const HEAD_LENGTH: number = 240;
const TAIL_LENGTH: number = 60;

const CERTAIN: RegExp = anyOf(CERTAIN_SHAPES);
const PROMPT: RegExp = anyOf(PROMPT_SHAPES);
const LIKELY: RegExp = anyOf(LIKELY_SHAPES);
const MESSAGE: RegExp = anyOf(MESSAGE_SHAPES);
const DIVIDER: RegExp = anyOf(DIVIDER_SHAPES);
const FRAGMENT: RegExp = anyOf(FRAGMENT_SHAPES);

const FENCE: RegExp = /^(?:(?:[-*+]|\d+[.)]) +)?(?:`{3,}[^`]*|~{3,} ?[\w+-]*)$/;
const KEPT_HTML: RegExp = /^(?:<!--|<\/?(?:details|summary)\b)|(?:-->|<\/details>)$/i;
const MARKUP: RegExp = /^(?:(?:[-*+]|\d+[.)]) |#{2,6} |\*\*[^*\s]|!?\[[^\]]*\]\(|`[^`]+`|[-*_]{3,4}$|\|? ?:?-+:? ?\|)/;
const CODE_ENDING: RegExp = /[;{}\\]$/;
const QUOTED_OR_COMMENT: RegExp = /"[^"]*"|\s(?:#|\/\/|;) .*/g;
const FIRST_PERSON: RegExp = /(?:^|\s)(?:I|I'(?:m|ve|d|ll)|[Ww]e|[Mm]y|[Oo]ur|[Tt]hanks)(?=[\s,.!]|$)/;
const SENTENCE_WORD: RegExp =
  /(?:^|\s)(?:[Tt]he|[Tt]his|that|is|are|was|has|does|with|without|when|and|but|to|on|it|gives|works|fails|crashes|segfaults|hangs|asserts)(?=[\s,.:]|$)/;
const CONNECTIVE: RegExp = /^(?:and|but|then|which|while|whereas|or|so|with|without|gives|prints)\b/i;
const PLAIN_WORDS: RegExp = /(?:^|\s)[\p{L}']+,? [\p{L}']+,? [\p{L}']+/u;
/** Without `!`, which ends the messages of LLVM's verifiers more often than a person's sentence. */
const SENTENCE_ENDING: RegExp = /[\p{L}\d)`][.?:]$|[。？！：]$/u;
const LEAD_IN: RegExp = /^\p{Lu}[\p{L}\d .-]*:$|^\p{Lu}\p{Ll}+(?: \p{Ll}+)*[.?]$|[。？！：]$/u;

export function classifyLine(line: string): LineKind {
  const text: string = abridge(line.trim());
  if (text === "") return "blank";
  if (FENCE.test(text)) return "fence";
  if (KEPT_HTML.test(text)) return "prose";
  if (PROMPT.test(text)) return "prompt";
  if (isMachineText(text) || (LOG_PREFIX.test(text) && isMachineText(text.replace(LOG_PREFIX, "")))) return "machine";
  if (MARKUP.test(text)) return "prose";
  if (FRAGMENT.test(text)) return "fragment";
  if (DIVIDER.test(text)) return "divider";

  const isIndented: boolean = line.startsWith("  ") || line.startsWith("\t");
  const isWordy: boolean = PLAIN_WORDS.test(text);
  if (FIRST_PERSON.test(text) || (isWordy && SENTENCE_ENDING.test(text) && !isIndented)) return "prose";
  if (isIndented || (CODE_ENDING.test(text) && !isWordy)) return "fragment";
  if (LEAD_IN.test(text) || CONNECTIVE.test(text)) return "prose";
  // A single hash starts both a heading and a shell comment.
  return (isWordy && (SENTENCE_WORD.test(text) || text.endsWith("!"))) || text.startsWith("# ") ? "wordy" : "unknown";
}

function isMachineText(text: string): boolean {
  if (CERTAIN.test(text)) return true;
  if (MESSAGE.test(text)) return !FIRST_PERSON.test(text);
  if (!LIKELY.test(text)) return false;
  const bare: string = text.replace(QUOTED_OR_COMMENT, "");
  return !SENTENCE_WORD.test(bare) && !FIRST_PERSON.test(bare);
}

/** Both ends of a line tell its shape, and a bounded length bounds the time that any pattern can take. */
function abridge(text: string): string {
  return text.length > HEAD_LENGTH + TAIL_LENGTH ? text.slice(0, HEAD_LENGTH) + text.slice(-TAIL_LENGTH) : text;
}

function anyOf(table: ShapeTable): RegExp {
  const sources: string[] = Object.values(table).flatMap((shapes: readonly RegExp[]): string[] =>
    shapes.map((shape: RegExp): string => shape.source),
  );
  return new RegExp(`^(?:${sources.join("|")})`);
}
