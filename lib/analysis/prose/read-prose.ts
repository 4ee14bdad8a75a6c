import type { Segment } from "../segment/segment";
import { findMentions, type Mention } from "./mentions";
import { readSentences, type Sentence } from "./statements";

export interface Prose {
  mentions: Mention[];
  sentences: Sentence[];
}

const READINGS = new WeakMap<Segment, Prose>();

/** A line's names and sentences. Every fact and the sightings ask about the same few lines, so each is read once. */
export function readProse(line: Segment): Prose {
  let prose = READINGS.get(line);
  if (!prose) {
    const mentions = findMentions(line);
    prose = { mentions, sentences: readSentences(line.text, mentions) };
    READINGS.set(line, prose);
  }
  return prose;
}
