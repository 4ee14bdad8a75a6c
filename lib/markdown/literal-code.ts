import type { MarkdownIt, StateInline } from "markdown-it";

/** Code typed in a sentence whose punctuation Markdown would take for emphasis or an escape. */
const LITERAL_SHAPES: Readonly<Record<string, RegExp>> = {
  "reserved identifier": /_{2,}\w*/,
  "mangled or snake-case name": /(?<!\w)_(?:Z[A-Z\d]|[A-Za-z\d]+_[A-Za-z\d])\w*/,
  product: /(?<=[A-Za-z\d)\]])(?:\*(?=[A-Za-z\d(])|\*\*(?=\d))/,
  pointer: /(?<=\b(?:void|char|short|int|long|float|double|half|(?:float|int)\d|i\d{1,3}|\w{1,20}_t|T))\*(?!\*)/,
  "pointer in a cast or a parameter list": /(?<=\b(?:void|char|int|float|double) ?)\*+(?=[),>])/,
  glob: /(?<=\/)\*+(?=[./])|(?<!\S)\*(?=\.\w)/,
  "Windows path": /(?:(?<=\b[A-Za-z]:|%)\\|\\(?=[A-Za-z])|(?<!\S)\\\\(?=[\w.?-]{1,64}\\))[\w\\.$~#@+-]*/,
};

const LITERAL: RegExp = new RegExp(
  Object.values(LITERAL_SHAPES)
    .map((shape: RegExp): string => shape.source)
    .join("|"),
  "y",
);

export function literalCode(md: MarkdownIt): void {
  md.inline.ruler.before("escape", "literal_code", readLiteral);
}

function readLiteral(state: StateInline, silent: boolean): boolean {
  if (!"_*\\".includes(state.src.charAt(state.pos))) return false;
  LITERAL.lastIndex = state.pos;
  const literal: string | undefined = LITERAL.exec(state.src)?.[0].slice(0, state.posMax - state.pos);
  if (!literal) return false;
  if (!silent) state.pending += literal;
  state.pos += literal.length;
  return true;
}
