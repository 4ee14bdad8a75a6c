import { LIMITS, MEBIBYTE } from "../limits";
import { Budget, Unreadable } from "./budget";
import { type Chunks, DECOMPRESSORS } from "./decompress";
import { detectFormat, type Format, isBitcode } from "./detect-format";
import { type ArchiveFile, listTar, listZip } from "./list-entries";
import { decodeText, looksLikeText } from "./text";
import { type Unpacked, unpack } from "./unpack";

/** A path starts with the attachment's name: `repro.tar.gz/src/a.ll`, or `build.log` for `build.log.gz`. */
export type TextFile = { path: string; text: string };

/** Its text is null: nothing is read from it, but a compiler can take it. */
export type BitcodeFile = { path: string; text: null; bytes: Buffer };

export type ReadFile = TextFile | BitcodeFile;

export type ReadNotes = {
  /** Every file that was met, text or not, other than the archives that were opened. */
  paths: string[];
  /** The first cap or damage that left something unread, worded for the user. */
  cutShort?: string;
};

type Reading = { budget: Budget; notes: ReadNotes };

export const COMPRESSION_SUFFIX: RegExp = /(?:\.(?:gz|xz|zstd?)){1,6}(?:\.txt)?$/i;

/**
 * The text and bitcode files in an attachment, which may be one itself. Never throws.
 * Pass `notes` to learn what else was there; they are complete when the iteration ends.
 */
export async function* readFiles(
  name: string,
  bytes: Buffer,
  notes: ReadNotes = { paths: [] },
): AsyncGenerator<ReadFile> {
  const budget: Budget = new Budget();
  for await (const file of readFile(name, bytes, 0, { budget, notes })) {
    const handedOver: number = performance.now();
    yield file;
    budget.refundTime(performance.now() - handedOver);
  }
}

async function* readFile(path: string, bytes: Buffer, depth: number, reading: Reading): AsyncGenerator<ReadFile> {
  const format: Format | undefined = detectFormat(bytes);
  if (format === undefined) {
    yield* depth === 0
      ? readPlainFile(path, bytes, reading)
      : readPlainFile(path.replace(COMPRESSION_SUFFIX, ""), bytes, reading, LIMITS.archiveFileBytes);
  } else if (depth === LIMITS.archiveNesting) {
    reading.notes.paths.push(path);
    note(reading, path, new Unreadable(`It is packed more than ${LIMITS.archiveNesting} layers deep.`));
  } else if (format === "zip" || format === "tar") {
    yield* readArchive(path, (format === "zip" ? listZip : listTar)(bytes, reading.budget), depth + 1, reading);
  } else {
    yield* readCompressed(path, DECOMPRESSORS[format](bytes), depth + 1, reading);
  }
}

function* readPlainFile(
  path: string,
  bytes: Buffer,
  reading: Reading,
  cap: number = bytes.length,
): Generator<ReadFile> {
  reading.notes.paths.push(path);
  if (isBitcode(bytes) && bytes.length <= cap) yield { path, text: null, bytes };
  if (isBitcode(bytes) || !looksLikeText(bytes)) return;
  if (bytes.length > cap) {
    note(reading, path, new Unreadable(`Only its first ${cap / MEBIBYTE} MB were read.`));
  }
  yield { path, text: decodeText(bytes.subarray(0, cap)) };
}

async function* readArchive(
  path: string,
  files: AsyncIterable<ArchiveFile>,
  depth: number,
  reading: Reading,
): AsyncGenerator<ReadFile> {
  try {
    for await (const { name, content } of files) {
      await reading.budget.breathe();
      // The end of an overlong name is kept, since its extension says what the file is.
      const inner: string = `${path}/${name
        .slice(-LIMITS.archivePathLength)
        .replace(/^\.?\//, "")
        .replaceAll("\0", "")}`;
      if (Buffer.isBuffer(content)) yield* readFile(inner, content, depth, reading);
      else yield* readCompressed(inner, content, depth, reading);
    }
  } catch (error) {
    note(reading, path, error);
  }
}

async function* readCompressed(
  path: string,
  chunks: Chunks,
  depth: number,
  reading: Reading,
): AsyncGenerator<ReadFile> {
  if (reading.budget.exhausted) {
    reading.notes.paths.push(path);
    return;
  }
  const { bytes, error }: Unpacked = await unpack(chunks, reading.budget);
  if (error) note(reading, path, error);
  if (error && bytes.length === 0) reading.notes.paths.push(path);
  else yield* readFile(path, bytes, depth, reading);
}

function note({ notes }: Reading, path: string, error: unknown): void {
  notes.cutShort ??= `${path}: ${error instanceof Unreadable ? error.message : "It is damaged or incomplete."}`;
}
