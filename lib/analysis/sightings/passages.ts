import type { Verdict } from "../prose/cues";
import { readProse } from "../prose/read-prose";
import type { Statement } from "../prose/statements";
import type { Segment } from "../segment/segment";
import { isTableRow, readTable } from "./tables";

/** The statements of one sentence or one table, which may leave a shared GPU or version to each other. */
export interface Passage {
  statements: Statement[];
  isTable: boolean;
}

/** Far more than anyone writes. The rest of such a text is a log that only looks like prose. */
const MAX_PROSE_LENGTH = 30_000;
const INTRODUCTION = /:\**$|^#{1,6} |^\*\*.*\*\*$/;
const LIST_ITEM = /^(?:[-*+•]|\d{1,2}[.)]) /;
const UNTICKED = /^[-*] \[ \]/;
/** A form's headings hold words such as "problem" whatever stands under them. */
const FORM_HEADING = /description|describe|steps|behaviou?r|happened|^\W*expected/i;

function isProse({ role, text }: Segment): boolean {
  return role === "prose" && text !== "" && !UNTICKED.test(text);
}

/** What the author's own lines state, in order. */
export function readPassages(segments: Segment[]): Passage[] {
  let length = 0;
  const lines = segments.filter(isProse).filter(({ text }) => {
    length += text.length;
    return length <= MAX_PROSE_LENGTH;
  });
  const passages: Passage[] = [];
  let heading: { outcome: Verdict | "aside"; statement?: Statement; block?: number } | null = null;
  for (let index = 0, line = lines[0]; line; line = lines[++index]) {
    if (isTableRow(line)) {
      const rows = [line];
      for (
        let next = lines[index + 1];
        next?.block === line.block && next.text.includes("|");
        next = lines[++index + 1]
      )
        rows.push(next);
      passages.push({ statements: readTable(rows), isTable: true });
      continue;
    }
    const prose = readProse(line);
    const isIntroduction = INTRODUCTION.test(line.text.slice(-200));
    if (isIntroduction && FORM_HEADING.test(line.text) && prose.mentions.length === 0) continue;
    const sentences = prose.sentences.map(({ statements }) => statements.map((statement) => ({ ...statement })));
    if (heading) heading.block ??= line.block;
    if (
      heading &&
      !isIntroduction &&
      heading.block === line.block &&
      (LIST_ITEM.test(line.text) || line.text.length <= 60)
    ) {
      for (const statement of sentences.flat().filter(({ outcome }) => outcome === "setup")) {
        if (heading.outcome === "aside") statement.mentions = [];
        else if (!line.field) statement.outcome = heading.outcome;
        // The heading's own names hold for each item, and are no observation by themselves.
        if (heading.statement && !line.field) heading.statement.outcome = "setup";
      }
    } else heading = null;
    if (isIntroduction) {
      const statement = sentences.at(-1)?.at(-1);
      if (statement && statement.outcome !== "setup") heading = { outcome: statement.outcome, statement };
      else
        heading = /\b(?:to ?do|untested|not (?:yet )?t\w+ed|will|plan\w*|support\w*|please)\b/i.test(line.text)
          ? { outcome: "aside" }
          : null;
    }
    passages.push(...sentences.map((statements) => ({ statements, isTable: false })));
  }
  return passages.filter(({ statements }) => statements.length > 0);
}
