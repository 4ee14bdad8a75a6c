import type http from "node:http";

/**
 * Node throws away a body that nobody began to read, but not the rest of one that was refused halfway. The next
 * request on that connection, which behind a proxy is someone else's, would wait behind it.
 */
export function discardUnread(request: http.IncomingMessage, response: http.ServerResponse): void {
  response.once("finish", () => {
    if (!request.complete) request.removeAllListeners("readable").removeAllListeners("data").resume();
  });
}
