import { findAll } from "../pattern";
import { joinLines, type Line, sliceLine } from "./line";

const MAX_JOINED_LENGTH = 40_000;
const MIN_TERMINAL_WIDTH = 72;

/** Where a dump's lines began before a form or a mail program ran them together. */
const LOST_BREAK = / (?=Stack dump:|\d{1,2}\.\s{1,8}(?:Program arguments:|Running pass|<eof>)|#\d{1,3} 0x[\da-f]{8})/g;

interface Wrap {
  opens: RegExp;
  /** Holds for the joined lines once the statement is whole. */
  closes: RegExp;
  maxLines: number;
}

const WRAPS: Wrap[] = [
  { opens: /Assertion(?: `|$)/, closes: /' ?failed|` failed/, maxLines: 5 },
  { opens: /Running pass(?: ['"]|$)/, closes: /['"] on [a-z ]{4,12} ?(?:'.*'|".*")/, maxLines: 5 },
  { opens: /^#\d{1,3} {1,2}0x/, closes: /\+0x[\da-f]+\)|:\d+$| from \S+$/, maxLines: 4 },
];
const OPENS_WRAP = /^#\d|Assertion|Running pass|Program arguments:|\\$/;
const NEXT_DUMP_ENTRY = /^\d{1,2}\.\s|^#\d{1,3} |^Stack dump|^Exception Code|^\d{1,3} {1,3}\S+ +0x/;
const ARGUMENT = /(?:^| )-{1,2}[A-Za-z]|^\S*[/.]\S*$/;
const OTHER_OUTPUT = /: (?:error|warning|note)\b|^```|^\.{3}|0x[\da-f]{6}|^(?:Building|Linking) /;

function splitLostBreaks(line: Line): Line[] {
  const breaks = findAll(LOST_BREAK, line.text).map(({ index }) => index);
  if (breaks.length === 0) return [line];
  return [-1, ...breaks].map((gap, position) => sliceLine(line, gap + 1, breaks[position]));
}

/** A terminal cuts at one column, even inside a word. Everything else wraps at spaces. */
function joinWrapped(pieces: Line[]): Line {
  const widths = pieces.slice(0, -1).map(({ text }) => text.length);
  const isCut = widths.length > 1 && widths.every((width) => width >= MIN_TERMINAL_WIDTH && width === widths[0]);
  return pieces.reduce((joined, piece) =>
    joinLines(
      joined.text.endsWith("\\") ? sliceLine(joined, 0, joined.text.length - 1) : joined,
      isCut ? "" : " ",
      piece,
    ),
  );
}

function countWhile(lines: Line[], first: number, continues: (text: string, previous: string) => boolean): number {
  let length = lines[first]?.text.length ?? 0;
  for (let count = 1; ; count++) {
    const text = lines[first + count]?.text;
    length += text?.length ?? 0;
    if (!text || count > 150 || length > MAX_JOINED_LENGTH) return count;
    if (!continues(text, lines[first + count - 1]?.text ?? "")) return count;
  }
}

/** How many lines the statement that starts at `first` takes up. */
function statementLength(lines: Line[], first: number, text: string): number {
  if (text.endsWith(" \\")) return countWhile(lines, first, (_, previous) => previous.endsWith("\\"));
  if (text.includes("Program arguments:")) {
    return countWhile(
      lines,
      first,
      (next) => ARGUMENT.test(next) && !NEXT_DUMP_ENTRY.test(next) && !OTHER_OUTPUT.test(next),
    );
  }
  const wrap = text.length < 2_000 ? WRAPS.find(({ opens }) => opens.test(text)) : undefined;
  if (!wrap) return 1;
  let joined = text;
  for (let count = 1; count <= wrap.maxLines; count++) {
    if (wrap.closes.test(joined)) return count;
    const next = lines[first + count]?.text;
    if (!next || next.length > 500 || wrap.opens.test(next)) break;
    joined += ` ${next}`;
  }
  return 1;
}

/** Puts each statement on one line: splits dumps that were run together and joins what was wrapped. */
export function rewrap(physicalLines: Line[]): Line[] {
  const lines = physicalLines.flatMap(splitLostBreaks);
  const statements: Line[] = [];
  for (let first = 0, line = lines[0]; line; line = lines[first]) {
    const count = OPENS_WRAP.test(line.text) ? statementLength(lines, first, line.text) : 1;
    statements.push(count === 1 ? line : joinWrapped(lines.slice(first, first + count)));
    first += count;
  }
  return statements;
}
