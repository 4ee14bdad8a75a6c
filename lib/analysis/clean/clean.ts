import { findAll } from "../pattern";
import type { Span } from "../types";
import { selectExcerpts } from "./excerpts";
import type { Line } from "./line";
import { stripMarkup } from "./markup";
import { stripPrefixes } from "./prefixes";
import { rewrap } from "./rewrap";

/** Longer than any compiler's command line. Longer lines are read in pieces, which bounds every pattern's work. */
const MAX_LINE_LENGTH = 24_000;

const LINE_BREAK = /\r{0,2}\n|\r|<br ?\/?>/g;
/** The line breaks of a log inside a JSON or Python string. */
const ESCAPED_BREAK = /(?:\\r)?\\n(?:\\t)?/g;
const WINDOWS_PATH = /\b[A-Za-z]:\\(?!n)|\w\\[^nrt\W]\w/;

function splitAt(separator: RegExp, text: string, { start, end }: Span): Span[] {
  const spans: Span[] = [];
  let position = start;
  for (const match of findAll(separator, text.slice(start, end))) {
    spans.push({ start: position, end: start + match.index });
    position = start + match.index + match[0].length;
  }
  spans.push({ start: position, end });
  return spans;
}

function holdsEscapedLog(raw: string): boolean {
  return raw.indexOf("\\n") !== raw.lastIndexOf("\\n") && !WINDOWS_PATH.test(raw) && !raw.endsWith(");");
}

/** The text as lines without markup, prefixes and wrapping, each still tied to its offsets. */
export function clean(text: string): Line[] {
  const lines: Line[] = [];
  const add = ({ start, end }: Span): void => {
    // Pieces are counted from the end, where a message glued to a progress bar stands.
    let pieceEnd = start + ((end - start) % MAX_LINE_LENGTH || Math.min(end - start, MAX_LINE_LENGTH));
    for (let pieceStart = start; pieceEnd <= end; pieceStart = pieceEnd, pieceEnd += MAX_LINE_LENGTH) {
      const line = stripPrefixes(stripMarkup(text.slice(pieceStart, pieceEnd), pieceStart));
      if (line.text || lines.at(-1)?.text) lines.push(line);
    }
  };
  for (const excerpt of selectExcerpts(text)) {
    for (const span of splitAt(LINE_BREAK, text, excerpt)) {
      if (holdsEscapedLog(text.slice(span.start, span.end))) splitAt(ESCAPED_BREAK, text, span).forEach(add);
      else add(span);
    }
  }
  return rewrap(lines);
}
