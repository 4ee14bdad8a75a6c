import type { IncomingMessage } from "node:http";
import { Refusal } from "../errors";
import { LIMITS } from "../limits";
import { formatSize } from "../text/format-size";
import { refuseCostlyJson } from "../text/parse-json-request";
import { HeldBody } from "./held-body";

const UPLOAD = /^\/api\/v1\/(?:issues\/[^/]+\/)?attachments$/;
const LARGER_LIMITS = new Map([
  ["/api/v1/analyze", LIMITS.analysisBytes],
  ["/api/v1/similar", LIMITS.analysisBytes],
  ["/api/v1/webhooks/github", LIMITS.webhookBytes],
]);

function tooLarge(limit: number): Refusal {
  return new Refusal("too-large", `The request is over the limit of ${formatSize(limit)}. Attach long text as a file.`);
}

/** Shows each chunk to `check`, which may throw, and leaves it in the request for whoever reads that later. */
function watchBody(request: IncomingMessage, held: HeldBody, check: (chunk: Buffer) => void): Promise<void> {
  const { push } = request;
  return new Promise((resolve, reject) => {
    function refuse(error: unknown): void {
      request.push = push;
      reject(error);
    }
    held.beginArrival(refuse);
    request.once("close", () => reject(new Refusal("invalid", "The request was cut off before its end.")));
    request.push = (chunk: Buffer | null): boolean => {
      push.call(request, chunk);
      try {
        if (chunk) check(chunk);
        else resolve(held.endArrival());
      } catch (error) {
        refuse(error);
      }
      // Nobody reads yet, and a full buffer would pause the connection.
      return true;
    };
  });
}

/**
 * Calls `handle` once the whole body has come, or throws a Refusal. Doing this in front of Next also covers sign-in
 * and server actions, whose libraries read and parse their own bodies. An upload streams, and has its own limit.
 */
export async function receiveBody(request: IncomingMessage, handle: () => Promise<void>): Promise<void> {
  const declared = Number(request.headers["content-length"] ?? 0);
  if (declared === 0 && !request.headers["transfer-encoding"]) return handle();
  const path = (request.url ?? "").replace(/\?.*/s, "");
  if (UPLOAD.test(path)) return handle();
  const isRest = path.startsWith("/api/v1/");
  const isForm = !isRest && /^multipart\//i.test(request.headers["content-type"] ?? "");
  const limit = LARGER_LIMITS.get(path) ?? (isForm ? LIMITS.formBytes : LIMITS.requestBytes);
  if (declared > limit) throw tooLarge(limit);

  const json: Buffer[] = [];
  const held = new HeldBody();
  try {
    await watchBody(request, held, (chunk) => {
      if (held.bytes + chunk.length > limit) throw tooLarge(limit);
      held.grow(chunk.length);
      // REST checks its JSON where it parses it.
      if (!isRest && !isForm) json.push(chunk);
    });
    refuseCostlyJson(Buffer.concat(json).toString("latin1"));
    await handle();
  } finally {
    held.release();
  }
}
