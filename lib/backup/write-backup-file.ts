import { createHash, randomBytes } from "node:crypto";
import { once } from "node:events";
import { createWriteStream } from "node:fs";
import { open, rename, rm } from "node:fs/promises";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { constants, createGzip } from "node:zlib";
import { fileRefusal } from "@/lib/file-refusal";
import type { Entry, Header } from "./format";

async function* toLines(records: AsyncIterable<Header | Entry>): AsyncGenerator<Buffer> {
  const hash = createHash("sha256");
  for await (const record of records) {
    const bytes = Buffer.from(`${JSON.stringify(record)}\n`);
    hash.update(bytes);
    yield bytes;
  }
  yield Buffer.from(`${JSON.stringify({ sha256: hash.digest("hex") })}\n`);
}

/** The file gets its name only once it is whole and on disk. Until then, an older one of that name stays. */
export async function writeBackupFile(
  file: string,
  records: AsyncIterable<Header | Entry>,
  signal?: AbortSignal,
): Promise<void> {
  const partial = `${file}.${randomBytes(4).toString("hex")}.partial`;
  try {
    // It holds password hashes, confidential issues and private files.
    const output = createWriteStream(partial, { flags: "wx", mode: 0o600, flush: true });
    // After an early failure, the file would otherwise be made only once it had been removed.
    await once(output, "open");
    await pipeline(toLines(records), createGzip({ level: constants.Z_BEST_SPEED }), output, { signal });
    await rename(partial, file);
    const folder = await open(path.dirname(file));
    await folder.sync().finally(() => folder.close());
  } catch (error) {
    await rm(partial, { force: true }).catch(() => {});
    throw error instanceof Error && "syscall" in error ? fileRefusal("write", file, error) : error;
  }
}
