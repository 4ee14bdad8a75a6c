import { LIMITS } from "../limits";
import type { Budget } from "./budget";
import type { Chunks } from "./decompress";
import { detectFormat, isBitcode } from "./detect-format";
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
    return { bytes: await join(parts, size, budget) };
  } catch (error) {
    return { bytes: await join(parts, size, budget), error };
  }
}

/** `Buffer.concat` would hold the event loop for the whole copy. */
async function join(parts: readonly Uint8Array[], size: number, budget: Budget): Promise<Buffer> {
  const joined: Buffer = Buffer.alloc(size);
  let offset: number = 0;
  for (const part of parts) {
    joined.set(part, offset);
    offset += part.length;
    await budget.yieldTurn();
  }
  return joined;
}

function bytesWanted(head: Buffer): number {
  if (detectFormat(head)) return Number.POSITIVE_INFINITY;
  return looksLikeText(head) || isBitcode(head) ? LIMITS.archiveFileBytes : 0;
}
