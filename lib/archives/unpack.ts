import { LIMITS, MEBIBYTE } from "../limits";
import type { Budget } from "./budget";
import type { Chunks } from "./decompress";
import { detectFormat, isBitcode } from "./detect-format";
import { looksLikeText, SAMPLE_BYTES } from "./text";

/** With an error, `bytes` is what came before it. */
export type Unpacked = { bytes: Buffer; error?: unknown };

/** The system gives a buffer memory only where it is written to, so one of full size costs less than growing does. */
const GROWN_UP_TO_BYTES: number = MEBIBYTE;

/** Gathers as much of a file as is of use: all of an archive, text until it is over its cap, the head of the rest. */
export async function unpack(chunks: Chunks, budget: Budget): Promise<Unpacked> {
  let bytes: Buffer = Buffer.alloc(0);
  let size: number = 0;
  let wanted: number | undefined;
  try {
    for await (const chunk of chunks) {
      budget.spendBytes(chunk.length);
      const needed: number = size + chunk.length;
      if (needed > bytes.length) {
        const room: number = needed > GROWN_UP_TO_BYTES && wanted ? wanted + GROWN_UP_TO_BYTES : 2 * size;
        const larger: Buffer = Buffer.allocUnsafeSlow(Math.max(needed, room));
        larger.set(bytes.subarray(0, size));
        bytes = larger;
      }
      bytes.set(chunk, size);
      size = needed;
      if (size >= SAMPLE_BYTES) wanted ??= bytesWanted(bytes.subarray(0, SAMPLE_BYTES));
      if (wanted !== undefined && size > wanted) break;
      await budget.breathe();
    }
    return { bytes: bytes.subarray(0, size) };
  } catch (error) {
    return { bytes: bytes.subarray(0, size), error };
  }
}

function bytesWanted(head: Buffer): number {
  if (detectFormat(head)) return LIMITS.archiveBytes;
  return looksLikeText(head) || isBitcode(head) ? LIMITS.archiveFileBytes : 0;
}
