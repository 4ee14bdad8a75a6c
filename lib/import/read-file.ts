import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { parseRecord } from "./parse-record";
import type { SourceRecord } from "./source";
import { splitRecords } from "./split-records";

/** UTF-8, or the UTF-16 that PowerShell's ">" writes. */
async function* decode(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined;
  for await (const chunk of bytes) {
    decoder ??= new TextDecoder(getBOMEncoding(chunk) ?? "utf-8", { fatal: true });
    yield decoder.decode(chunk, { stream: true });
  }
}

/** The records of a file in any of the shapes that gh writes. */
export async function* readRecords(
  name: string,
  bytes: AsyncIterable<Uint8Array>,
  repositoryUrl?: string,
): AsyncGenerator<SourceRecord> {
  let count = 0;
  try {
    for await (const piece of splitRecords(decode(bytes))) {
      const place = `${name}, line ${piece.line}, record ${++count}`;
      if ("fault" in piece) yield { type: "fault", place, fault: piece.fault };
      else {
        // A search's answer wraps its page of issues.
        const { items } = piece.value as { items?: unknown };
        for (const value of Array.isArray(items) ? items : [piece.value])
          yield parseRecord(Object(value), place, repositoryUrl);
      }
    }
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ERR_ENCODING_INVALID_ENCODED_DATA") throw error;
    yield { type: "fault", place: `${name}, from record ${count + 1} on`, fault: "It is not UTF-8. Save it as UTF-8." };
  }
}
