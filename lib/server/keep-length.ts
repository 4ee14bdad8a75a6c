import type { ServerResponse } from "node:http";

/** Next drops a route's Content-Length, without which a browser shows no progress. A route sets this instead. */
export const LENGTH_HEADER = "x-icebox-length";

export function keepLength(response: ServerResponse): void {
  const writeHead = response.writeHead;
  response.writeHead = (...args: unknown[]): ServerResponse => {
    const length = response.getHeader(LENGTH_HEADER);
    response.removeHeader(LENGTH_HEADER);
    if (length !== undefined && !response.hasHeader("content-encoding")) response.setHeader("content-length", length);
    return Reflect.apply(writeHead, response, args);
  };
}
