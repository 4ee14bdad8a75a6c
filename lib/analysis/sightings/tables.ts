import { sliceLine } from "../clean/line";
import { findAll } from "../pattern";
import type { Verdict } from "../prose/cues";
import { findCues } from "../prose/cues";
import { findMentions, type Mention } from "../prose/mentions";
import type { Statement } from "../prose/statements";
import type { Segment } from "../segment/segment";

interface Cell {
  text: string;
  mentions: Mention[];
}

const MAX_COLUMNS = 16;
const CELL = /[^|]+/g;
const RULE = /^[|: -]+$/;
const YES_OR_NO = /^\W*(?:(y|yes)|n|no)\W*$/i;
const NOTES = /note|comment|remark|detail/i;
const OTHER_PRODUCT = /torch|triton|kernel|driver|python|cuda|\bos\b|hip\b(?! sdk)|time|speed/i;

export function isTableRow({ text }: Segment): boolean {
  return text.startsWith("|") ? text.includes("|", 1) : /^[^|]{1,40} \| [^|]{1,40}(?: \| [^|]{1,40}){0,8}$/.test(text);
}

function readCells(row: Segment, heads: Cell[]): Cell[] {
  return findAll(CELL, row.text)
    .slice(0, MAX_COLUMNS)
    .map(({ index, 0: raw }, column) => {
      const cell = sliceLine(row, index, index + raw.length);
      const [text, head] = [raw.trim(), heads[column]?.text ?? ""];
      const field = /llvm|clang/i.test(head) && !/\d/.test(head) ? "llvm" : /gpu|card/i.test(head) ? "gpu" : null;
      const mentions = findMentions({ ...row, ...cell, role: "prose", field, valueStart: 0, speaksOfRocm: true });
      return { text, mentions: OTHER_PRODUCT.test(head) && !/rocm/i.test(head + text) ? [] : mentions };
    });
}

function verdictOf(cell: string, head: string): Verdict | null {
  const answer = YES_OR_NO.exec(cell);
  const outcome = findCues(answer ? head : cell.replace(/^\W*pass\W*$/i, "ok"))[0]?.outcome;
  if (outcome !== "fails" && outcome !== "works") return null;
  return !answer || answer[1] ? outcome : outcome === "fails" ? "works" : "fails";
}

/** A cell's verdict is about the names in its row and at the head of its column. */
export function readTable(lines: Segment[]): Statement[] {
  const hasHead = RULE.test(lines[1]?.text ?? "");
  const heads = hasHead && lines[0] ? readCells(lines[0], []) : [];
  return lines.slice(hasHead ? 2 : 0).flatMap((line): Statement[] => {
    const cells = readCells(line, heads).map((cell, column) => {
      const head = heads[column] ?? { text: "", mentions: [] };
      return { ...cell, head, outcome: verdictOf(cell.text, head.text) };
    });
    const judged = cells.filter(({ outcome }) => outcome !== null);
    const results = judged.length > 1 ? judged.filter(({ head }) => !NOTES.test(head.text)) : judged;
    const named = cells
      .filter(({ outcome, head }) => !outcome && !NOTES.test(head.text))
      .flatMap((cell) => cell.mentions);
    // A row such as "| GPU | MI250 |" is a form's field.
    if (results.length === 0) return line.field && named.length === 1 ? [{ outcome: "setup", mentions: named }] : [];
    return results.flatMap(({ outcome, head, mentions }) =>
      outcome ? [{ outcome, mentions: [...named, ...head.mentions, ...mentions] }] : [],
    );
  });
}
