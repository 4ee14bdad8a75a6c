import type { IncomingMessage, ServerResponse } from "node:http";
import { constants } from "node:zlib";
import compression from "compression";
import type { Settings } from "../settings";

type Middleware = (request: IncomingMessage, response: ServerResponse, next: () => void) => void;

const IS_LOCALHOST = /^http:\/\/(?:localhost|127\.0\.0\.1|\[::1\])(?::\d+)?$/;

function compressor(gzipLevel: number, brotliQuality: number): Middleware {
  const chunkSize = 64 * 1024;
  const brotli = { chunkSize, params: { [constants.BROTLI_PARAM_QUALITY]: brotliQuality } };
  return compression({ level: gzipLevel, chunkSize, brotli }) as unknown as Middleware;
}

/** An answer is made anew each time, while a browser fetches a script once and keeps it. */
const QUICKLY = compressor(1, 1);
const TIGHTLY = compressor(9, 7);

/** At a localhost address no network lies between, and compressing a page would only slow it. */
export function compress(request: IncomingMessage, response: ServerResponse, { url }: Settings): void {
  if (request.url?.startsWith("/_next/static/")) TIGHTLY(request, response, () => {});
  else if (!(IS_LOCALHOST.test(url) && IS_LOCALHOST.test(`http://${request.headers.host}`)))
    QUICKLY(request, response, () => {});
}
