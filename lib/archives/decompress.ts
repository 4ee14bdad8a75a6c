import { createGunzip, type Gunzip } from "node:zlib";
import { XzReadableStream } from "xz-decompress";
import { decompressZstd } from "./decompress-zstd";
import type { Compression } from "./detect-format";

export type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** Each does nothing until it is iterated, unpacks only that far, and throws where it meets damage. */
export const DECOMPRESSORS: Readonly<Record<Compression, (bytes: Buffer) => Chunks>> = {
  gzip: decompressGzip,
  xz: decompressXz,
  zstd: decompressZstd,
};

async function* decompressGzip(bytes: Buffer): AsyncGenerator<Uint8Array> {
  const gunzip: Gunzip = createGunzip({ chunkSize: 64 * 1024 });
  // Ending in the same call would make a cut-off file fail before its last piece is handed over.
  gunzip.write(bytes, (): void => void gunzip.end());
  yield* gunzip;
}

/** The library unpacks one stream at a time, so a stream must be finished or left before the next is started. */
async function* decompressXz(bytes: Buffer): AsyncGenerator<Uint8Array> {
  yield* new XzReadableStream(
    new ReadableStream<Uint8Array>({
      start(controller: ReadableStreamDefaultController<Uint8Array>): void {
        controller.enqueue(bytes);
        controller.close();
      },
    }),
  );
}
