import { anyOf } from "../pattern";
import type { Segment } from "../segment/segment";

const SAME =
  /\b(?:same|identical|still (?:crash|fail|happen|occur|see|get|hit|there|present|broken|reproduc|segfault|assert))/i;
const NOT_SAME = anyOf(
  [
    /(?:\bnot|n't) (?:\w+ )?(?:the same|identical)|\bdifferently\b/,
    /\b(?:different|another|new|other|separate|unrelated) (?:\w+ )?(?:error|crash|failure|issue|problem|bug|assert|message|trace|way)/,
  ],
  "i",
);

/** Whether a comment's author calls the failure that they paste the issue's. */
export function callsItTheSame(segments: Segment[]): boolean {
  const says = (words: RegExp): boolean => segments.some(({ role, text }) => role === "prose" && words.test(text));
  return says(SAME) && !says(NOT_SAME);
}
