import type { Budget } from "./budget";
import { CAPS } from "./caps";
import type { Chunks } from "./decompress";
import { detectFormat } from "./detect-format";
import { looksLikeText, SAMPLE_BYTES } from "./text";

/** With an error, `bytes` is what came before it. */
export type Unpacked = { bytes: Buffer; error?: unknown };

/** Gathers as much of a file as is of use: all of an archive, text until it is over its cap, the head of the rest. */
export async function unpack(chunks: Chunks, budget: Budget): Promise<Unpacked> {
  const parts: Uint8Array[] = [];
  let size: number = 0;
  let wanted: number | undefined;
  try {
    for await (const chunk of chunks) {
      budget.spendBytes(chunk.length);
      if (chunk.length > 0) parts.push(chunk);
      size += chunk.length;
      if (size >= SAMPLE_BYTES) wanted ??= bytesWanted(Buffer.concat(parts, SAMPLE_BYTES));
      if (wanted !== undefined && size > wanted) break;
      await budget.breathe();
    }
    return { bytes: Buffer.concat(parts) };
  } catch (error) {
    return { bytes: Buffer.concat(parts), error };
  }
}

function bytesWanted(head: Buffer): number {
  if (detectFormat(head)) return Number.POSITIVE_INFINITY;
  return looksLikeText(head) ? CAPS.fileBytes : 0;
}
