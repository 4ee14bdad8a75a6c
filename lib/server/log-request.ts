import type { IncomingMessage, ServerResponse } from "node:http";
import type { Level, Logger } from "pino";

function levelOf(status: number): Level {
  if (status >= 500) return "error";
  return status === 429 ? "warn" : "debug";
}

/** Without the query, which may hold a sign-in code or a search for something confidential. */
export function logRequest(log: Logger, request: IncomingMessage, response: ServerResponse): void {
  const start = performance.now();
  const { method, url = "" } = request;
  const client = request.headers["x-icebox-client"];
  response.once("close", () => {
    const status = response.statusCode;
    log[levelOf(status)](
      { method, path: url.split("?", 1)[0], status, ms: Math.round(performance.now() - start), client },
      response.writableFinished ? "Request answered." : "Request cut off.",
    );
  });
}
