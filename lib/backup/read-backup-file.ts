import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { Refusal } from "@/lib/errors";
import { fileRefusal } from "@/lib/file-refusal";
import { MEBIBYTE } from "@/lib/limits";
import { type Entry, FORMAT_VERSION, type Header, headerSchema } from "./format";

function damaged(file: string): Refusal {
  return new Refusal("invalid", `${file} is damaged, cut short or not an Icebox backup. Nothing was changed.`);
}

/** Each with its line feed. Node's readline would also break at characters that JSON leaves unescaped. */
async function* readLines(file: string): AsyncGenerator<Buffer> {
  let pending: Buffer[] = [];
  try {
    for await (const chunk of pipeline(createReadStream(file), createGunzip({ chunkSize: MEBIBYTE }), () => {})) {
      let rest: Buffer = chunk;
      for (let end = rest.indexOf("\n"); end !== -1; end = rest.indexOf("\n")) {
        yield Buffer.concat([...pending, rest.subarray(0, end + 1)]);
        [pending, rest] = [[], rest.subarray(end + 1)];
      }
      pending.push(rest);
    }
  } catch (error) {
    throw "syscall" in (error as Error) ? fileRefusal("read", file, error) : damaged(file);
  }
}

function parseLine(file: string, bytes: Buffer): unknown {
  try {
    return JSON.parse(bytes.toString());
  } catch {
    throw damaged(file);
  }
}

function parseHeader(file: string, bytes: Buffer): Header {
  const value = parseLine(file, bytes);
  const { data: version } = headerSchema.pick({ format: true, version: true }).safeParse(value);
  if (version && version.version > FORMAT_VERSION) {
    throw new Refusal("conflict", `${file} was written by a newer Icebox. Upgrade Icebox.`);
  }
  const { data: header } = headerSchema.safeParse(value);
  if (!header) throw damaged(file);
  return header;
}

/** Reads the whole file, and throws at its end if that is not as it was written. */
export async function readBackupFile(file: string, onEntry?: (entry: Entry) => Promise<void>): Promise<Header> {
  const hash = createHash("sha256");
  let header: Header | undefined;
  // One line behind, since the last is the checksum.
  let held: Buffer | undefined;
  for await (const bytes of readLines(file)) {
    if (header && held) {
      hash.update(held);
      await onEntry?.(parseLine(file, held) as Entry);
    }
    if (header) held = bytes;
    else {
      header = parseHeader(file, bytes);
      hash.update(bytes);
    }
  }
  const trailer = held && (parseLine(file, held) as { sha256?: string } | null);
  if (!header || trailer?.sha256 !== hash.digest("hex")) throw damaged(file);
  return header;
}
