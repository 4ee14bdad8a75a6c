import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createWriteStream } from "node:fs";
import { open, realpath, rename, rm, stat } from "node:fs/promises";
import path from "node:path";
import type { Writable } from "node:stream";
import { fileRefusal } from "@/lib/file-refusal";

type Write = (output: Writable) => Promise<void>;

async function replaceFile(file: string, write: Write): Promise<void> {
  const partial = `${file}.${randomBytes(4).toString("hex")}.partial`;
  try {
    // Backups and exports hold confidential issues.
    const output = createWriteStream(partial, { flags: "wx", mode: 0o600, flush: true });
    // After an early failure, the file would otherwise be made only once it had been removed.
    await once(output, "open");
    await write(output);
    await rename(partial, file);
    const folder = await open(path.dirname(file));
    await folder.sync().finally(() => folder.close());
  } catch (error) {
    await rm(partial, { force: true }).catch(() => {});
    throw error;
  }
}

/** The file gets its name only once it is whole and on disk. Until then, an older one of that name stays. */
export async function writeWholeFile(file: string, write: Write): Promise<void> {
  try {
    // A rename would put a file in the place of a pipe, a device or a link.
    const existing = await stat(file).catch(() => null);
    if (existing && !existing.isFile()) await write(createWriteStream(file));
    else await replaceFile(existing ? await realpath(file) : file, write);
  } catch (error) {
    throw error instanceof Error && "syscall" in error ? fileRefusal("write", file, error) : error;
  }
}
