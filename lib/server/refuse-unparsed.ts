import { type ServerResponse, STATUS_CODES } from "node:http";
import type { Duplex } from "node:stream";
import { LIMITS } from "../limits";
import { formatSize } from "../text/format-size";

const REFUSALS: Record<string, [status: number, message: string]> = {
  HPE_HEADER_OVERFLOW: [
    431,
    `The address and headers are over the limit of ${formatSize(LIMITS.headerBytes)}. Shorten the search, or clear this site's cookies.`,
  ],
  ERR_HTTP_REQUEST_TIMEOUT: [408, "The request took too long to arrive."],
};

/** Answers a request that Node could not read, where Node itself would give a status and no reason. */
export function refuseUnparsed(error: NodeJS.ErrnoException, socket: Duplex & { _httpMessage?: ServerResponse }): void {
  const [status, message] = REFUSALS[error.code ?? ""] ?? [400, "The request is not valid HTTP."];
  // Written into an answer that has begun, this would pass for a part of it.
  if (socket.writable && !socket._httpMessage?.headersSent) {
    const head = [
      `HTTP/1.1 ${status} ${STATUS_CODES[status]}`,
      "Connection: close",
      "Content-Type: text/plain; charset=utf-8",
      `Content-Length: ${message.length}`,
    ];
    socket.write(`${head.join("\r\n")}\r\n\r\n${message}`);
  }
  socket.destroy(error);
}
