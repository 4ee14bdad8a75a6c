import type { Verdict } from "../prose/cues";
import { findMentions } from "../prose/mentions";
import { readProse } from "../prose/read-prose";
import type { Statement } from "../prose/statements";
import type { Segment } from "../segment/segment";
import { isTableRow, readTable } from "./tables";

/** The statements of one sentence or one table, which may leave a shared GPU or version to each other. */
export interface Passage {
  statements: Statement[];
  isTable: boolean;
}

/** A line such as "Fails on:", which speaks for the list below it. */
interface Heading {
  /** Null for a list of what was not run. */
  verdict: Verdict | null;
  statement?: Statement;
  /** The list's block, once it has begun. */
  block?: number;
}

/** Far more than anyone writes. The rest of such a text is a log that only looks like prose. */
const MAX_PROSE_LENGTH = 30_000;
const INTRODUCTION = /:\**$|^#{1,6} |^\*\*.*\*\*$/;
const LIST_ITEM = /^(?:[-*+•]|\d{1,2}[.)]) |^.{1,60}$/;
const UNTICKED = /^[-*] \[ \]/;
const NOT_RUN = /\b(?:to ?do|untested|not (?:yet )?t\w+ed|will|plan\w*|support\w*|please)\b/i;
/** A form's headings hold words such as "problem" whatever stands under them. */
const FORM_HEADING = /description|describe|steps|behaviou?r|happened|^\W*expected/i;

/** The lines of prose one by one, but a table's rows together. */
function groupLines(segments: Segment[]): Segment[][] {
  const groups: Segment[][] = [];
  let length = 0;
  for (const line of segments) {
    if (line.role !== "prose" || line.text === "" || UNTICKED.test(line.text)) continue;
    length += line.text.length;
    if (length > MAX_PROSE_LENGTH) break;
    const group = groups.at(-1);
    const first = group?.[0];
    if (first?.block === line.block && isTableRow(first) && line.text.includes("|")) group?.push(line);
    else groups.push([line]);
  }
  return groups;
}

function headingOf({ text }: Segment, last: Statement | undefined): Heading | null {
  if (last && last.outcome !== "setup") return { verdict: last.outcome, statement: last };
  return NOT_RUN.test(text) ? { verdict: null } : null;
}

/** Gives the heading's verdict to the names in one of its items. */
function applyHeading({ verdict, statement }: Heading, items: Statement[]): void {
  for (const item of items.filter(({ outcome }) => outcome === "setup")) {
    if (verdict) item.outcome = verdict;
    else item.mentions = [];
    // The heading's own names hold for each item, and are no observation by themselves.
    if (statement) statement.outcome = "setup";
  }
}

/** What the author's own lines state, in order. Beside a dump, a verdict that names nothing is about that dump. */
export function readPassages(segments: Segment[], hasDump = false): Passage[] {
  const passages: Passage[] = [];
  let heading: Heading | null = null;
  for (const lines of groupLines(segments)) {
    const [line] = lines;
    if (!line || isTableRow(line)) {
      passages.push({ statements: readTable(lines), isTable: true });
      continue;
    }
    const isIntroduction = INTRODUCTION.test(line.text.slice(-200));
    if (isIntroduction && FORM_HEADING.test(line.text) && !/\d/.test(line.text)) continue;
    if (hasDump && !isIntroduction && findMentions(line).length === 0) continue;
    // Copies, since a line's reading is shared and a heading changes its statements.
    const sentences = readProse(line).map(({ statements }) => statements.map((one) => ({ ...one })));
    if (heading) heading.block ??= line.block;
    if (isIntroduction) heading = headingOf(line, sentences.at(-1)?.at(-1));
    else if (heading?.block !== line.block || !LIST_ITEM.test(line.text)) heading = null;
    else if (!line.field) applyHeading(heading, sentences.flat());
    passages.push(...sentences.map((statements) => ({ statements, isTable: false })));
  }
  const isKept = ({ mentions }: Statement): boolean => !hasDump || mentions.length > 0;
  return passages
    .map((passage) => ({ ...passage, statements: passage.statements.filter(isKept) }))
    .filter(({ statements }) => statements.length > 0);
}
