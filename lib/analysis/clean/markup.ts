import { anyOf, findAll } from "../pattern";
import type { Anchor, Line } from "./line";

// Pasting often drops the escape character, or spells it out.
const ESCAPE = String.raw`(?:\x1b|␛|\ufffd|\^\[|\\(?:x1[bB]|033|u001[bB]|e))`;
export const COLOUR_CODE = anyOf(
  [String.raw`${ESCAPE}(?:\[[\d;?]{0,24}[A-Za-z]|\(B)`, /(?:\(B)?\[(?:\d{1,3}(?:;\d{1,3}){0,6})?m(?![a-z]{0,12}\])/],
  "g",
);

const INVISIBLE = String.raw`[\0\ufeff\u200b-\u200d]`;
const SURROGATE = /[\ud800-\udfff]/g;
const HTML_TAG = /<\/?(?:pre|code|details|summary|b|strong|p|div|span|li|ul)>/;

const REPLACEMENTS: Record<string, string> = {
  "&lt;": "<",
  "&gt;": ">",
  "&amp;": "&",
  "&quot;": '"',
  "&#39;": "'",
  "&#x27;": "'",
  "&nbsp;": " ",
  "\u00a0": " ",
  "‘": "'",
  "’": "'",
  "“": '"',
  "”": '"',
  "：": ":",
};

const MARKUP = anyOf([COLOUR_CODE, INVISIBLE, HTML_TAG, /<!--.{0,400}?-->/, ...Object.keys(REPLACEMENTS)], "g");

/** Takes colour codes, HTML and typography out of a line that starts at `offset`. */
export function stripMarkup(raw: string, offset: number): Line {
  const anchors: Anchor[] = [{ index: 0, offset }];
  let text = "";
  let position = 0;
  for (const match of findAll(MARKUP, raw)) {
    text += raw.slice(position, match.index) + (REPLACEMENTS[match[0]] ?? "");
    position = match.index + match[0].length;
    if (anchors.at(-1)?.index === text.length) anchors.pop();
    anchors.push({ index: text.length, offset: offset + position });
  }
  // Bounded patterns could cut an emoji in half, and no fact holds one.
  return { text: (text + raw.slice(position)).replace(SURROGATE, " "), anchors };
}
