import { createHash } from "node:crypto";
import { pipeline } from "node:stream/promises";
import { constants, createGzip } from "node:zlib";
import type { Entry, Header } from "./format";
import { writeWholeFile } from "./write-whole-file";

async function* toLines(records: AsyncIterable<Header | Entry>): AsyncGenerator<Buffer> {
  const hash = createHash("sha256");
  for await (const record of records) {
    const bytes = Buffer.from(`${JSON.stringify(record)}\n`);
    hash.update(bytes);
    yield bytes;
  }
  yield Buffer.from(`${JSON.stringify({ sha256: hash.digest("hex") })}\n`);
}

export function writeBackupFile(
  file: string,
  records: AsyncIterable<Header | Entry>,
  signal?: AbortSignal,
): Promise<void> {
  return writeWholeFile(file, (output) =>
    pipeline(toLines(records), createGzip({ level: constants.Z_BEST_SPEED }), output, { signal }),
  );
}
