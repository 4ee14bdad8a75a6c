import type { Segment } from "../segment/segment";
import type { Outcome } from "./cues";
import type { Mention } from "./mentions";
import { readProse } from "./read-prose";
import { readSentences, type Sentence } from "./statements";

const REACH = 240;
const CONDITION =
  /(?<![\w-])-{1,2}[A-Za-z]|\w=\w|\b(?:if|when|once|unless|without|as long as|other|rest|else|only|small\w*|simple\w*|(?:remov|disabl|dropp|add|sett)ing|[fi]p?(?:8|16|32|64)|bf16)\b/i;
const SENTENCE_END = /[.!?]\s/;

function outcomeOf(name: Mention, sentences: Sentence[]): Outcome | null {
  return sentences.find(({ outcomes }) => outcomes.has(name))?.outcomes.get(name) ?? null;
}

/** What a line of prose says of the GPU, version or command at `start`..`end`; null when it only names it. */
export function outcomeAt(line: Segment, start: number, end: number): Outcome | null {
  const { mentions, sentences } = readProse(line);
  const name = mentions.find((known) => known.start <= start && end <= known.end);
  if (name) return outcomeOf(name, sentences);
  // Anything else, such as a command, is read as one name whose own words say nothing.
  const before = line.text.slice(Math.max(start - REACH, 0), start);
  const standIn: Mention = { axis: "target", value: "", line, start: before.length, end: before.length + 3 };
  return outcomeOf(standIn, readSentences(`${before}000${line.text.slice(end, end + REACH)}`, [standIn]));
}

/** True where the sentence puts a success down to something else than the name: a flag, a type, another program. */
export function isConditional({ text }: Segment, start: number, end: number): boolean {
  const before = text.slice(Math.max(start - REACH, 0), start).replace(/\S{1,240}$/, "");
  const after = text.slice(end, end + REACH);
  return CONDITION.test(`${before.split(SENTENCE_END).at(-1)}${after.split(SENTENCE_END)[0]}`);
}
