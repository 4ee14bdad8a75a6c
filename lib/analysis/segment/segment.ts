import type { Line } from "../clean/line";
import { anyOf } from "../pattern";
import { type Field, readColumns, readHeading, readLabel, readVersionCell } from "./fields";

export interface Segment extends Line {
  index: number;
  /** "output" is anything that a program printed or a shell was given, fenced or not, but for a stack's frames. */
  role: "prose" | "output" | "frame" | "source";
  isTitle: boolean;
  /** Counts paragraphs and fenced blocks. */
  block: number;
  field: Field | null;
  /** Where the field's value starts. */
  valueStart: number;
  /** The text names ROCm somewhere, so a version without a name may be its release. */
  speaksOfRocm: boolean;
}

export const SHELL_PROMPT =
  /^(?:\([\w.-]{1,30}\) )?(?:[$%❯] |➜ {1,2}\S+ |\[?[\w.-]{1,40}@[\w.-]{1,60}[: ][^$#]{0,160}[$#] |PS [A-Z]:[^>]{0,160}> |[A-Z]:\\[^>]{0,160}>)/;

const OUTPUT = anyOf([
  SHELL_PROMPT,
  /^(?:\.{0,2}\/|~\/|[A-Z]:[\\/]|"|\.\w)/,
  /^#\d|^\d{1,3}\.\s+(?:Program arguments|Running pass)/,
  /^[^\s`]{1,300} ?(?:fatal )?(?:error|warning|note|fatal|info) {0,4}:/,
  /^(?:fatal )?(?:error|warning|note):|^LLVM ERROR|^\w*(?:Error|Exception): |^g?make(?:\[\d+\])?: |^FAILED:/,
  /^(?:\w+ ){0,2}clang version \d|^(?:Target|InstalledDir|Thread model|Configuration file): \S+$|^failed to execute:/,
  /^(?:\S{1,200}: )?\S{1,300}\.\w{1,4}:\d+: |^Stack dump|^PLEASE submit|^UNREACHABLE executed/,
  /^File "|^Traceback |^(?:Building|Linking) (?:C|CXX|HIP|CUDA|Fortran) |^\d+ (?:warning|error)s? .{0,20}generated/,
  /^(?:Name|Marketing Name|Uuid|Vendor Name): {3}/,
]);

/** Comments and statements that only quote a message, as tests and error handling do. */
const SOURCE = anyOf([
  /^(?:;|\/\/|#) ?(?:[A-Z][\w-]{1,30}:|expected-)(?<!RUN:)(?! (?:Assertion|Cannot))/,
  /^[A-Za-z_][\w:<>*& ]{0,80}(?: = |\()(?!.*(?:rror:|Assertion)).{0,400};$/,
  /^#\s*(?:if|ifdef|ifndef|elif|define|error|include|pragma)\b/,
  /^(?:\w{1,40}::)?(?:f?printf|print|puts|cerr|cout|throw|raise|return|if|case|assert)\b ?[(<\w].{0,400}[;:{)]$/,
]);

const TABLE_RULE = /^\| ?:?-{2,}:? ?\|/;
const FENCE = /```|^~~~/g;

const FRAME = /^#\d{1,4} {1,4}0x|^\d{1,4} {1,4}\S{1,100} +0x[\da-f]{8}/;

function roleOf(text: string, isFenced: boolean): Segment["role"] {
  if (FRAME.test(text)) return "frame";
  if (SOURCE.test(text)) return "source";
  return isFenced || OUTPUT.test(text) ? "output" : "prose";
}

/** Labels each line with what it is, and with the form's field that it belongs to. */
export function segment(lines: Line[]): Segment[] {
  let isFenced = false;
  let block = 0;
  let openField: Field | null = null;
  let hasValue = false;
  let columns: (Field | null)[] = [];
  const speaksOfRocm = lines.some(({ text }) => /rocm/i.test(text));
  return lines.map((line, index) => {
    const { text, anchors } = line;
    const togglesFence = (text.match(FENCE)?.length ?? 0) % 2 === 1;
    const isMachineText = togglesFence ? isFenced || /^[`~]/.test(text) : isFenced;
    if (togglesFence) isFenced = !isFenced;
    if (togglesFence ? isFenced : text === "" && !isFenced) block++;

    const role = roleOf(text, isMachineText);
    // A first line is a title, unless the text has none yet and starts with a form's heading.
    const heading = role !== "prose" || (index === 0 && !text.startsWith("#")) ? null : readHeading(text);
    if (!text.startsWith("|")) columns = [];
    const isTableHead = TABLE_RULE.test(lines[index + 1]?.text ?? "");
    if (isTableHead) columns = readColumns(text);
    const label = isTableHead || role === "frame" ? null : (readLabel(text) ?? readVersionCell(text, columns));
    if (heading || (hasValue && text === "")) [openField, hasValue] = [heading?.field ?? null, false];
    else if (text !== "") hasValue = true;

    return {
      text,
      anchors,
      index,
      role,
      isTitle: index === 0 && role === "prose",
      block,
      field: label?.field ?? (heading ? null : openField),
      valueStart: label?.valueStart ?? 0,
      speaksOfRocm,
    };
  });
}
