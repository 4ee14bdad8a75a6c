import { oncePerLine } from "../segment/once-per-line";
import type { Segment } from "../segment/segment";
import { findMentions } from "./mentions";
import { readSentences, type Sentence } from "./statements";

/** What each sentence of a line of prose says of the names in it. */
export const readProse: (line: Segment) => Sentence[] = oncePerLine((line) =>
  readSentences(line.text, findMentions(line)),
);
