import { pipeline, Readable, type Writable } from "node:stream";
import { type Extract, extract } from "tar-stream";
import { type Entry, fromBufferPromise, getFileNameLowLevel, type ZipFile } from "yauzl";
import { type Budget, Unreadable } from "./budget";
import type { Chunks } from "./decompress";

/** A tar holds a file's bytes as they are; a zip holds them compressed. */
export type ArchiveFile = { name: string; content: Buffer | Chunks };

const TAR_HEADER_BYTES: number = 512;
const TAR_SLICE_BYTES: number = 64 * 1024;

export async function* listZip(bytes: Buffer, budget: Budget): AsyncGenerator<ArchiveFile> {
  // Left to decode names, yauzl gives up at the first that has `..` in it. Here they are only labels.
  const zip: ZipFile = await fromBufferPromise(bytes, { decodeStrings: false });
  for await (const entry of zip.eachEntry()) {
    budget.spendEntry();
    const name: string = getFileNameLowLevel(entry.generalPurposeBitFlag, entry.fileNameRaw, entry.extraFields, false);
    if (!name.endsWith("/")) yield { name, content: inflate(zip, entry) };
  }
}

async function* inflate(zip: ZipFile, entry: Entry): AsyncGenerator<Uint8Array> {
  if (entry.isEncrypted()) throw new Unreadable("It needs a password.");
  if (!entry.canDecodeFileData()) throw new Unreadable("It is compressed by a method other than Deflate.");
  yield* await zip.openReadStreamPromise(entry);
}

export async function* listTar(bytes: Buffer, budget: Budget): AsyncGenerator<ArchiveFile> {
  const tar: Extract = extract();
  // A failure on either side destroys `tar`, so the loop below throws it.
  pipeline(Readable.from(slices(bytes, budget)), tar as unknown as Writable, (): void => {});
  for await (const entry of tar) {
    budget.spendEntry();
    entry.resume();
    if (entry.header.type !== "file") continue;
    const start: number = entry.offset + TAR_HEADER_BYTES;
    yield { name: entry.header.name, content: bytes.subarray(start, start + entry.header.size) };
  }
}

async function* slices(bytes: Buffer, budget: Budget): AsyncGenerator<Buffer> {
  for (let start: number = 0; start < bytes.length; start += TAR_SLICE_BYTES) {
    await budget.breathe();
    yield bytes.subarray(start, start + TAR_SLICE_BYTES);
  }
}
