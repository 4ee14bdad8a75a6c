import type { IncomingMessage, ServerResponse } from "node:http";
import { constants } from "node:zlib";
import compression from "compression";

type Middleware = (request: IncomingMessage, response: ServerResponse, next: () => void) => void;

function compressor(gzipLevel: number, brotliQuality: number): Middleware {
  const chunkSize = 64 * 1024;
  const brotli = { chunkSize, params: { [constants.BROTLI_PARAM_QUALITY]: brotliQuality } };
  return compression({ level: gzipLevel, chunkSize, brotli }) as unknown as Middleware;
}

/** An answer is made anew each time, while a browser fetches a script once and keeps it. */
const QUICKLY = compressor(1, 1);
const TIGHTLY = compressor(9, 7);

export function compress(request: IncomingMessage, response: ServerResponse): void {
  (request.url?.startsWith("/_next/static/") ? TIGHTLY : QUICKLY)(request, response, () => {});
}
