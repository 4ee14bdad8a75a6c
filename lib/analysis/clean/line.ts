import type { Span } from "../types";

/** From `index` on, a line's characters are those of the original text from `offset` on. */
export interface Anchor {
  index: number;
  offset: number;
}

/** A cleaned line that still knows where its characters came from. */
export interface Line {
  text: string;
  anchors: Anchor[];
}

function offsetOf({ anchors }: Line, index: number): number {
  const anchor = anchors.findLast((candidate) => candidate.index <= index) ?? { index: 0, offset: 0 };
  return anchor.offset + index - anchor.index;
}

/** Where a stretch of the line stands in the original text. */
export function spanOf(line: Line, start = 0, end = line.text.length): Span {
  const first = offsetOf(line, start);
  return { start: first, end: end > start ? offsetOf(line, end - 1) + 1 : first };
}

export function sliceLine(line: Line, start: number, end = line.text.length): Line {
  if (start === 0) return { text: line.text.slice(0, end), anchors: line.anchors };
  const later = line.anchors.filter(({ index }) => index > start && index < end);
  return {
    text: line.text.slice(start, end),
    anchors: [
      { index: 0, offset: offsetOf(line, start) },
      ...later.map(({ index, offset }) => ({ index: index - start, offset })),
    ],
  };
}

export function joinLines(first: Line, glue: string, second: Line): Line {
  const shift = first.text.length + glue.length;
  return {
    text: first.text + glue + second.text,
    anchors: [
      ...first.anchors.filter(({ index }) => index === 0 || index < first.text.length),
      ...second.anchors.map(({ index, offset }) => ({ index: index + shift, offset })),
    ],
  };
}
