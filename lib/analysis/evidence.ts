import { COLOUR_CODE } from "./clean/markup";
import type { Evidence, Span } from "./types";

const EXCERPT_LENGTH = 200;
const BLOCK_LENGTH = 65_536;

/** A value with the place and the kind of evidence that it was read from. */
export interface Finding<Value> {
  value: Value;
  span: Span;
  source: string;
}

function countLineFeeds(text: string): number {
  let count = 0;
  for (let index = text.indexOf("\n"); index !== -1; index = text.indexOf("\n", index + 1)) count++;
  return count;
}

function excerptAt(text: string, { start, end }: Span): string {
  const before =
    text
      .slice(Math.max(start - EXCERPT_LENGTH, 0), start)
      .split(/[\r\n]/)
      .at(-1) ?? "";
  const rest = text.slice(start, start + EXCERPT_LENGTH + 1).split(/[\r\n]/, 1)[0] ?? "";
  const lead = Math.max(EXCERPT_LENGTH - rest.length, (EXCERPT_LENGTH - (end - start)) >> 1, 40);
  const head = before.slice(-lead);
  const tail = rest.slice(0, EXCERPT_LENGTH - head.length);
  const excerpt = (head + tail).replace(COLOUR_CODE, "").replaceAll("\0", "").trim().toWellFormed();
  return `${head.length < before.length ? "…" : ""}${excerpt}${tail.length < rest.length ? "…" : ""}`;
}

/** Turns findings into evidence. Lines are counted once, however many findings a long log has. */
export function evidenceReader(text: string): (finding: Finding<unknown>) => Evidence {
  const linesBeforeBlock = [0];
  return ({ span, source }) => {
    const block = Math.floor(span.start / BLOCK_LENGTH);
    for (let next = linesBeforeBlock.length; next <= block; next++) {
      const inBlock = countLineFeeds(text.slice((next - 1) * BLOCK_LENGTH, next * BLOCK_LENGTH));
      linesBeforeBlock.push((linesBeforeBlock[next - 1] ?? 0) + inBlock);
    }
    const line = 1 + (linesBeforeBlock[block] ?? 0) + countLineFeeds(text.slice(block * BLOCK_LENGTH, span.start));
    return { span, line, excerpt: excerptAt(text, span), source };
  };
}
