import { LIMITS } from "@/lib/limits";
import { formatSize } from "@/lib/text/format-size";
import { jsonExcess } from "@/lib/text/json-excess";

export type Piece = { line: number } & ({ value: unknown } | { fault: string });

function parse(line: number, text: string): Piece {
  const excess =
    text.length > LIMITS.importRecordBytes
      ? `is over the limit of ${formatSize(LIMITS.importRecordBytes)}`
      : jsonExcess(text, LIMITS.importRecordValues);
  if (excess) return { line, fault: `It ${excess}.` };
  try {
    return { line, value: JSON.parse(text) };
  } catch {
    // The parser's message quotes the text, which may hold a secret.
    return { line, fault: "It is not valid JSON." };
  }
}

/**
 * Cuts a stream into its outermost objects, however they are laid out in arrays and lines. Streaming
 * parsers stop at the first fault, and here a broken record must cost only itself.
 */
export async function* splitRecords(chunks: AsyncIterable<string>): AsyncGenerator<Piece> {
  let [line, firstLine, junkLine] = [1, 1, 0];
  let [braces, brackets] = [0, 0];
  let [inString, escaped] = [false, false];
  let [previous, record] = ["", ""];
  let isPretty = false;

  for await (const chunk of chunks) {
    let start = 0;
    for (let at = 0; at < chunk.length; at++) {
      const char = chunk[at] as string;
      if (char === "\n" || char === "\r") {
        if (braces === 1 && previous === "{") isPretty = true;
        if (char === "\r" || previous !== "\r") line++;
        [inString, escaped] = [false, false];
      } else if (inString) {
        inString = escaped || char !== '"';
        escaped = !escaped && char === "\\";
      } else if (braces > 0) {
        if (char === "{" && !isPretty && (previous === "\n" || previous === "\r")) {
          yield { line: firstLine, fault: "It is cut short." };
          [braces, firstLine, start, record] = [1, line, at, ""];
        } else if (char === '"') inString = true;
        else if (char === "{") braces++;
        else if (char === "}" && --braces === 0) yield parse(firstLine, record + chunk.slice(start, at + 1));
      } else if (line !== junkLine) {
        if (char === "{") [braces, firstLine, start, record, isPretty] = [1, line, at, "", false];
        else if (char === "[") brackets++;
        else if (char === "]") brackets--;
        else if (!/[\s,]/.test(char)) {
          junkLine = line;
          yield { line, fault: "It is not a JSON object." };
        }
      }
      previous = char;
    }
    // Past the limit a record is only followed to its end.
    if (braces > 0 && record.length <= LIMITS.importRecordBytes) record += chunk.slice(start);
  }
  if (braces > 0) yield { line: firstLine, fault: "The file ends in the middle of it." };
  else if (brackets > 0 && junkLine === 0) yield { line, fault: "The file ends before its list does." };
}
