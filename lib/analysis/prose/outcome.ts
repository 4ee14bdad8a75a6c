import type { Segment } from "../segment/segment";
import type { Outcome } from "./cues";
import { findMentions, type Mention } from "./mentions";
import { readProse } from "./read-prose";
import { readSentences, type Sentence } from "./statements";

const REACH = 240;
const CONDITION =
  /(?<![\w-])-{1,2}[A-Za-z]|\w=\w|\b(?:if|when|once|unless|without|as long as|other|rest|else|only|small\w*|simple\w*|(?:remov|disabl|dropp|add|sett)ing|[fi]p?(?:8|16|32|64)|bf16)\b/i;
const SENTENCE_END = /[.!?]\s/;
const CLAUSE_END = /[,;.!?]\s|\bbut\b|\band (?=(?:i|we|now)\b)/i;
const PRESENT =
  /\b(?:now|currently|mine|bought|new|(?:i|we)(?:'m|'re| am| are| have| use| run)(?! (?:also|seen|read|heard)))\b/i;
const PAST_OR_OTHER =
  /\b(?:had|used to|previous\w*|former\w*|old|older|earlier|ago|guide|tutorial|docs?|documentation|blog|others|someone|people|colleague|friend)\b/i;

function outcomeOf(name: Mention, sentences: Sentence[]): Outcome | null {
  return sentences.find(({ outcomes }) => outcomes.has(name))?.outcomes.get(name) ?? null;
}

/** What a line of prose says of the GPU, version or command at `start`..`end`; null when it only names it. */
export function outcomeAt(line: Segment, start: number, end: number): Outcome | null {
  const name = findMentions(line).find((known) => known.start <= start && end <= known.end);
  if (name) return outcomeOf(name, readProse(line));
  // Anything else, such as a command, is read as one name whose own words say nothing.
  const before = line.text.slice(Math.max(start - REACH, 0), start);
  const standIn: Mention = { axis: "target", value: "", line, start: before.length, end: before.length + 3 };
  return outcomeOf(standIn, readSentences(`${before}000${line.text.slice(end, end + REACH)}`, [standIn]));
}

/** True where the sentence puts a success down to something else than the name: a flag, a type, another program. */
export function isConditional(line: Segment, start: number, end: number): boolean {
  const { text } = line;
  // In "it works on X with 6.1 but fails with 6.2", the release makes the difference.
  const mentions = findMentions(line);
  const axis = mentions.find((name) => name.start <= start && end <= name.end)?.axis;
  if (mentions.some((other) => other.axis !== axis && outcomeOf(other, readProse(line)) === "fails")) return true;
  const before = text.slice(Math.max(start - REACH, 0), start).replace(/\S{1,240}$/, "");
  const after = text.slice(end, end + REACH);
  return CONDITION.test(`${before.split(SENTENCE_END).at(-1)}${after.split(SENTENCE_END)[0]}`);
}

/** How surely a name without a verdict is the author's present set-up: 1 by its words, -1 if it is a past or another one. */
export function presenceAt({ text }: Segment, start: number, end: number): -1 | 0 | 1 {
  const before =
    text
      .slice(Math.max(start - REACH, 0), start)
      .split(CLAUSE_END)
      .at(-1) ?? "";
  const after = text.slice(end, end + REACH).split(CLAUSE_END)[0] ?? "";
  return PRESENT.test(before) ? 1 : PAST_OR_OTHER.test(before + after) ? -1 : 0;
}
