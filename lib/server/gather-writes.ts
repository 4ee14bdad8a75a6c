import type { ServerResponse } from "node:http";
import { MEBIBYTE } from "../limits";

/** A download or an export outgrows this, and then streams. */
const MOST_GATHERED = MEBIBYTE;

/**
 * Next writes a page in dozens of pieces and flushes each, which costs a system call and a trip through the
 * compressor every time. No page streams, so nothing is gained by that, and the pieces are sent as one.
 */
export function gatherWrites(response: ServerResponse): void {
  const { write, end } = response;
  const pieces: Uint8Array[] = [];
  let size = 0;

  function gather(piece: unknown, encoding: unknown): void {
    const bytes =
      typeof piece === "string"
        ? Buffer.from(piece, typeof encoding === "string" ? (encoding as BufferEncoding) : "utf8")
        : piece;
    if (!(bytes instanceof Uint8Array)) return;
    pieces.push(bytes);
    size += bytes.length;
  }

  function release(send: typeof write | typeof end): unknown {
    Object.assign(response, { write, end });
    return Reflect.apply(send, response, [Buffer.concat(pieces.splice(0), size)]);
  }

  Object.assign(response, {
    flush() {},
    flushHeaders() {},
    write(piece: unknown, encoding: unknown) {
      gather(piece, encoding);
      return size < MOST_GATHERED || release(write);
    },
    end(piece: unknown, encoding: unknown) {
      gather(piece, encoding);
      release(end);
      return response;
    },
  });
}
