import { EventEmitter, once } from "node:events";
import http from "node:http";
import { ERROR_STATUS, type ErrorCode, Refusal } from "../errors";
import { LIMITS } from "../limits";
import type { Settings } from "../settings";
import { clientAddressReader } from "./client-address";
import { compress } from "./compress";
import { discardUnread } from "./discard-unread";
import { gatherWrites } from "./gather-writes";
import { keepLength } from "./keep-length";
import { listen } from "./listen";
import { receiveBody } from "./receive-body";
import { refuseUnparsed } from "./refuse-unparsed";
import { secure } from "./security-headers";

export type Handler = (request: http.IncomingMessage, response: http.ServerResponse) => Promise<void>;

export interface HttpLayer {
  server: http.Server;
  /** Until this is called, every request gets a 503. */
  handleWith(handler: Handler): void;
  /** Stops taking requests, and resolves when those in flight have finished or run out of time. */
  close(): Promise<void>;
}

const MINUTE_MS = 60_000;
// Node's default of five minutes would cut off 100 MB on any line below 3 Mbit/s.
const LONGEST_REQUEST_MS = 360 * MINUTE_MS;
const LONGEST_SILENCE_MS = 5 * MINUTE_MS;
// Above the 60 seconds for which proxies commonly reuse a connection.
const KEEP_ALIVE_MS = 75_000;
const SHUTDOWN_GRACE_MS = 30_000;

export async function openHttpLayer(settings: Settings, dev: boolean): Promise<HttpLayer> {
  const clientAddress = clientAddressReader(settings.trustedProxies);
  let handler = unavailable("Icebox is starting.");
  let inFlight = 0;
  const events = new EventEmitter();

  const server = http.createServer({
    requestTimeout: LONGEST_REQUEST_MS,
    keepAliveTimeout: KEEP_ALIVE_MS,
    maxHeaderSize: LIMITS.headerBytes,
  });
  server.setTimeout(LONGEST_SILENCE_MS);
  server.on("clientError", refuseUnparsed);
  server.on("request", (request, response) => {
    inFlight += 1;
    response.once("close", () => {
      inFlight -= 1;
      if (inFlight === 0) events.emit("idle");
    });
    secure(request, response, settings, dev);
    keepLength(response);
    compress(request, response, settings);
    gatherWrites(response);
    discardUnread(request, response);
    request.headers["x-icebox-client"] = clientAddress(request);
    request.headers["x-icebox-path"] = visiblePath(request.url ?? "/");
    // Chosen now, so that a request whose body is still arriving at a stop is finished.
    const handle = isDecodable(request.url ?? "/") ? handler : refuseAddress;
    receiveBody(request, () => handle(request, response)).catch((error: unknown) => {
      if (error instanceof Refusal) {
        const wait = error.retryAfterSeconds;
        return sendError(request, response, error.code, error.message, wait ? { "retry-after": String(wait) } : {});
      }
      console.error(error);
      if (response.headersSent) response.destroy();
      else response.writeHead(500).end();
    });
  });
  const stopListening = await listen(server, settings);

  return {
    server,
    handleWith(next: Handler): void {
      handler = next;
    },
    async close(): Promise<void> {
      handler = unavailable("Icebox is stopping.");
      stopListening();
      if (inFlight > 0) {
        await once(events, "idle", { signal: AbortSignal.timeout(SHUTDOWN_GRACE_MS) }).catch(() =>
          console.warn(`Cutting off ${inFlight} unfinished request(s).`),
        );
      }
      server.closeAllConnections();
    },
  };
}

/** The path and query as in the address bar: Next's router adds a cache-busting parameter last. */
function visiblePath(url: string): string {
  return url.replace(/[?&]_rsc(=[^&]*)?$/, "");
}

/** Next answers 500 to a path whose percent escapes it cannot decode. */
function isDecodable(url: string): boolean {
  try {
    decodeURIComponent(url.replace(/\?.*/s, ""));
    return true;
  } catch {
    return false;
  }
}

async function refuseAddress(request: http.IncomingMessage, response: http.ServerResponse): Promise<void> {
  sendError(request, response, "invalid", "The address has a faulty percent escape.");
}

function sendError(
  request: http.IncomingMessage,
  response: http.ServerResponse,
  code: ErrorCode,
  message: string,
  headers: http.OutgoingHttpHeaders = {},
): void {
  const isApi = request.url?.startsWith("/api/");
  response.writeHead(ERROR_STATUS[code], {
    "cache-control": "no-store",
    "content-type": isApi ? "application/json" : "text/plain; charset=utf-8",
    ...headers,
  });
  response.end(isApi ? JSON.stringify({ error: { code, message } }) : message);
}

function unavailable(reason: string): Handler {
  const message = `${reason} Try again in a moment.`;
  return async (request, response): Promise<void> => {
    sendError(request, response, "unavailable", message, {
      connection: "close",
      "retry-after": "1",
      // A browser that came too early tries again by itself.
      ...(request.method === "GET" && { refresh: "1" }),
    });
  };
}
