import { decodeText } from "@/lib/archives/text";
import type { Upload } from "@/lib/attachments/upload-attachment";
import { Refusal } from "@/lib/errors";
import { metered } from "@/lib/rate-limits/limit-rate";
import { parseJsonRequest } from "@/lib/text/parse-json-request";
import type { Call } from "./endpoint";

/** Stopping early leaves the connection open, so that the client still gets the refusal. */
async function* chunksOf(request: Request): AsyncGenerator<Uint8Array> {
  try {
    if (request.body) yield* request.body.values({ preventCancel: true });
  } catch {
    throw new Refusal("invalid", "The request was cut off before its end.");
  }
}

/** lib/server has received it, and has refused one that is too large. */
export async function readBytes(request: Request): Promise<Buffer> {
  return Buffer.from(await request.arrayBuffer());
}

export async function readJson(request: Request): Promise<Record<string, unknown>> {
  return parseJsonRequest(decodeText(await readBytes(request)));
}

export function uploadOf(call: Call, issueNumber: number | null): Upload {
  const { request } = call;
  if (request.headers.get("content-type")?.startsWith("multipart/form-data")) {
    throw new Refusal("invalid", "Send the file's bytes as the body, not as a form: curl --data-binary @FILE.");
  }
  return {
    issueNumber,
    bytes: metered(call, "upload", chunksOf(request)),
    declaredSize: Number(request.headers.get("content-length")),
  };
}
