import { pipeline, Readable, type Writable } from "node:stream";
import { type Extract, extract } from "tar-stream";
import { type Entry, fromBufferPromise, getFileNameLowLevel, type ZipFile } from "yauzl";
import { type Budget, Unreadable } from "./budget";
import { type Chunks, decompressDeflate } from "./decompress";

/** A tar holds a file's bytes as they are; a zip holds them compressed. */
export type ArchiveFile = { name: string; content: Buffer | Chunks };

const ZIP_ENTRY_MARK: Buffer = Buffer.from("504b0304", "hex");
const ZIP_HEADER_BYTES: number = 30;
const ZIP_STORED: number = 0;
const TAR_HEADER_BYTES: number = 512;
const TAR_SLICE_BYTES: number = 64 * 1024;

export async function* listZip(bytes: Buffer, budget: Budget): AsyncGenerator<ArchiveFile> {
  let zip: ZipFile;
  try {
    // Left to decode names, yauzl gives up at the first that has `..` in it. Here they are only labels.
    zip = await fromBufferPromise(bytes, { decodeStrings: false });
  } catch (error) {
    yield* salvageZip(bytes, budget);
    throw error;
  }
  for await (const entry of zip.eachEntry()) {
    budget.spendEntry();
    const name: string = getFileNameLowLevel(entry.generalPurposeBitFlag, entry.fileNameRaw, entry.extraFields, false);
    if (!name.endsWith("/")) yield { name, content: inflate(zip, entry) };
  }
}

/** A zip's directory is at its end, so a cut-off one is read from the header before each file. */
function* salvageZip(bytes: Buffer, budget: Budget): Generator<ArchiveFile> {
  for (let start: number = 0; start !== -1; ) {
    budget.spendEntry();
    const nameEnd: number = start + ZIP_HEADER_BYTES + bytes.readUInt16LE(start + 26);
    const dataStart: number = nameEnd + bytes.readUInt16LE(start + 28);
    // A writer that streams leaves the size at zero, so the next header has to be searched for.
    const dataEnd: number = dataStart + bytes.readUInt32LE(start + 18);
    const name: string = bytes.toString("utf8", start + ZIP_HEADER_BYTES, nameEnd);
    const isStored: boolean = bytes.readUInt16LE(start + 8) === ZIP_STORED;
    if (!name.endsWith("/")) {
      yield {
        name,
        content: isStored ? bytes.subarray(dataStart, dataEnd) : decompressDeflate(bytes.subarray(dataStart)),
      };
    }
    start = bytes.indexOf(ZIP_ENTRY_MARK, dataEnd);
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
