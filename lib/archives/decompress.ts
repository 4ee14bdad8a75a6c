import type { Transform } from "node:stream";
import { createGunzip, createInflateRaw } from "node:zlib";
import * as xz from "xz-decompress";
import { Unreadable } from "./budget";
import { decompressZstd } from "./decompress-zstd";
import type { Compression } from "./detect-format";

export type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

const CHUNK_BYTES: number = 64 * 1024;

/** What the library's error codes say of a file that may well be sound. */
const XZ_LIMITS: Readonly<Record<string, string>> = {
  4: "Its xz dictionary is too large to be read. Pack it with plain xz.",
  6: "It uses xz's SHA-256 check or an extra filter, which cannot be read. Pack it with plain xz.",
};

// Node cannot see this package's named exports and puts them under `default`; bundlers can.
const { XzReadableStream }: typeof xz = "XzReadableStream" in xz ? xz : (xz as { default: typeof xz }).default;

/** Each does nothing until it is iterated, unpacks only that far, and throws where it meets damage. */
export const DECOMPRESSORS: Readonly<Record<Compression, (bytes: Buffer) => Chunks>> = {
  gzip: decompressGzip,
  xz: decompressXz,
  zstd: decompressZstd,
};

async function* decompressGzip(bytes: Buffer): AsyncGenerator<Uint8Array> {
  yield* feed(createGunzip({ chunkSize: CHUNK_BYTES }), bytes);
}

/** Stops where the compressed data ends, whatever follows it. */
export async function* decompressDeflate(bytes: Buffer): AsyncGenerator<Uint8Array> {
  yield* feed(createInflateRaw({ chunkSize: CHUNK_BYTES }), bytes);
}

function feed(stream: Transform, bytes: Buffer): Chunks {
  // Ending in the same call would make a cut-off file fail before its last piece is handed over.
  stream.write(bytes, (): void => void stream.end());
  return stream;
}

/** The library unpacks one stream at a time, so a stream must be finished or left before the next is started. */
async function* decompressXz(bytes: Buffer): AsyncGenerator<Uint8Array> {
  try {
    yield* new XzReadableStream(
      new ReadableStream<Uint8Array>({
        start(controller: ReadableStreamDefaultController<Uint8Array>): void {
          controller.enqueue(bytes);
          controller.close();
        },
      }),
    );
  } catch (error) {
    const limit: string | undefined = XZ_LIMITS[/error code (\d+)$/.exec(String(error))?.[1] ?? ""];
    throw limit ? new Unreadable(limit) : error;
  }
}
