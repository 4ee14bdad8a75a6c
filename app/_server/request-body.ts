import { decodeText } from "@/lib/archives/text";
import type { Upload } from "@/lib/attachments/upload-attachment";
import { Refusal } from "@/lib/errors";
import { LIMITS } from "@/lib/limits";
import { metered } from "@/lib/rate-limits/limit-rate";
import { formatSize } from "@/lib/text/format-size";
import type { Call } from "./endpoint";

/** Stopping early leaves the connection open, so that the client still gets the refusal. */
async function* chunksOf(request: Request): AsyncGenerator<Uint8Array> {
  try {
    if (request.body) yield* request.body.values({ preventCancel: true });
  } catch {
    throw new Refusal("invalid", "The request was cut off before its end.");
  }
}

export async function readBytes(request: Request, limit: number): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of chunksOf(request)) {
    size += chunk.length;
    if (size > limit) {
      throw new Refusal(
        "too-large",
        `The request is over the limit of ${formatSize(limit)}. Attach long text as a file.`,
      );
    }
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export async function readJson(
  request: Request,
  limit: number = LIMITS.jsonRequestBytes,
): Promise<Record<string, unknown>> {
  const text = decodeText(await readBytes(request, limit));
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new Refusal("invalid", `The request is not JSON: ${(error as Error).message}`);
  }
  if (typeof value === "object" && value !== null && !Array.isArray(value)) return value as Record<string, unknown>;
  throw new Refusal("invalid", "The request must be a JSON object.");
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
