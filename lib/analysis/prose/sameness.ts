import { anyOf, sequence } from "../pattern";
import type { Segment } from "../segment/segment";

const FAILURE =
  /error|crash|fail|issue|problem|bug|assert|message|(?:back|stack ?)?trace|segfault|fault|result|output|thing|way/;
const SAME = anyOf(
  [
    sequence([
      /\b(?:same|identical)/,
      anyOf([/ (?:here|on|with|for|in|as)\b|\W*$|[,:.!]/, sequence([/ (?:\w+ )?/, FAILURE])]),
    ]),
    /\bstill (?:crash|fail|happen|occur|see|get|hit|there|present|broken|reproduc|segfault|assert)/,
  ],
  "i",
);
const NOT_SAME = anyOf(
  [
    /(?:\bnot|n't|\bdoubt|\bwhether|\bif) (?:[\w']+ ){0,3}(?:the same|identical)|\bsame\b[^.!?]{0,40}\?/,
    sequence([/\b(?:different|another|new|other|separate) (?:\w+ )?/, FAILURE]),
    /\b(?:differently|unrelated)\b/,
  ],
  "i",
);

/** Whether a comment's author calls the failure that they paste the issue's. */
export function callsItTheSame(segments: Segment[]): boolean {
  const says = (words: RegExp): boolean => segments.some(({ role, text }) => role === "prose" && words.test(text));
  return says(SAME) && !says(NOT_SAME);
}
