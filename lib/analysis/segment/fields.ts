import { sequence } from "../pattern";

/** What a form's field, or a listing's key, is about. */
export type Field = "gpu" | "cpu" | "rocm" | "llvm";

const GPU_NOUN =
  /gpus?|gpu\(s\)|graphics?|(?:graphics?|video) (?:cards?|adapter)|cards?|devices?|hardware|accelerators?|显卡/;
const GPU_DETAIL = /(?: (?:#?\d|models?|name|type|info|used|arch|architecture|target|and (?:configuration|memory)))*/;

const LABELS: [Field, RegExp][] = [
  ["gpu", sequence([/^(?:(?:amd|nvidia|my|your|target|affected|which) )?d?/, GPU_NOUN, GPU_DETAIL, /$/])],
  ["gpu", /^(?:gfx|gpu|target) ?(?:arch|architecture|target|version|id)$|^(?:arch|architecture|compute capability)$/],
  ["cpu", /^(?:host )?(?:cpus?|processor|apu)(?: (?:model|name|info))?$|^model name$/],
  [
    "rocm",
    /^(?:amd |installed |which )?(?:rocm|rocm ?\/ ?hip|hip ?\/ ?rocm|cuda ?\/ ?rocm|rocm ?\/ ?cuda)(?: sdk)?(?: ?(?:versions?|release|ver\.?|版本))?(?: used| installed)?$/,
  ],
  ["llvm", /^(?:llvm|clang)(?: version)?$/],
];

const MAX_COLUMNS = 12;
const MARKDOWN_HEADING = /^#{1,6} +(.{1,120})$|^\*\*([^*]{1,120})\*\*:?$/;
const LABELLED_VALUE = /^(?:[-*+|] {0,3}|\d\. )?\**([^:|=*]{2,40}?)\**\s{0,30}[:|=]\**\s{0,40}(?=\S)/;

function fieldOf(label: string): Field | null {
  const words = label
    .toLowerCase()
    .replace(/ \(.{0,60}\)|[:?*]/g, "")
    .trim();
  return LABELS.find(([, pattern]) => pattern.test(words))?.[0] ?? null;
}

/** A heading, in Markdown or as a bare label, with the field that it opens. */
export function readHeading(text: string): { field: Field | null } | null {
  const markdown = MARKDOWN_HEADING.exec(text);
  if (markdown) return { field: fieldOf(markdown[1] ?? markdown[2] ?? "") };
  const field = text.length <= 40 ? fieldOf(text) : null;
  return field && { field };
}

/** The field of a `Label: value` line or of a table's row, and where its value starts. */
export function readLabel(text: string): { field: Field; valueStart: number } | null {
  const match = LABELLED_VALUE.exec(text.replace(/^#{1,6} /, (marks) => "-".padEnd(marks.length)));
  const field = match && fieldOf(match[1] ?? "");
  return field && { field, valueStart: match[0].length };
}

export function readColumns(tableHead: string): (Field | null)[] {
  return tableHead.split("|", MAX_COLUMNS).map((cell) => fieldOf(cell.slice(0, 60)));
}

/** A version in a table has no name beside it, so its column must say what it is. */
export function readVersionCell(row: string, columns: (Field | null)[]): { field: Field; valueStart: number } | null {
  const column = columns.findIndex((field) => field === "rocm" || field === "llvm");
  const field = columns[column];
  return field ? { field, valueStart: row.split("|", column).join("|").length } : null;
}
