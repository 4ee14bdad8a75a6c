import { createHash } from "node:crypto";
import { createdUnder, type KeyUse, keyReused, withIdempotencyKey } from "@/lib/api/idempotency";
import { type AttachmentInfo, getAttachment } from "@/lib/attachments/get-attachments";
import { uploadAttachment } from "@/lib/attachments/upload-attachment";
import { Refusal } from "@/lib/errors";
import type { Call } from "./endpoint";
import { readJson, uploadOf } from "./request-body";

// Creating under an Idempotency-Key. A call without one costs nothing more.

type Input = Record<string, unknown>;

function withKey<Value>(
  { request, viewer }: Call,
  input: Input,
  act: (claim?: KeyUse) => Promise<Value>,
): Promise<Value> {
  const key = request.headers.get("idempotency-key");
  if (key === null) return act();
  const fields = Object.entries(input).sort(([a], [b]) => (a < b ? -1 : 1));
  return withIdempotencyKey(viewer, key, JSON.stringify([request.nextUrl.pathname, fields]), act);
}

/** For posts, whose own transaction looks for the key, so that even calls at the same moment get one answer. */
export async function submitOnce<Value>(call: Call, submit: (input: Input) => Promise<Value>): Promise<Value> {
  const input = await readJson(call.request);
  return withKey(call, input, (claim) => submit(claim ? { ...input, submissionKey: claim.fingerprint } : input));
}

export async function createOnce(call: Call, create: (input: Input) => Promise<number>): Promise<number> {
  const input = await readJson(call.request);
  return withKey(call, input, (claim) => (claim ? createdUnder(claim, () => create(input)) : create(input)));
}

/** For secrets, which are not kept and so cannot be told again. */
export async function mintOnce(call: Call, mint: (input: Input) => Promise<string>): Promise<string> {
  const input = await readJson(call.request);
  return withKey(call, input, async (claim) => {
    if (!claim?.isRepeat) return mint(input);
    throw new Refusal("conflict", "This was made already, and its secret is shown only once. Revoke it if it is lost.");
  });
}

export function uploadOnce(call: Call, issueNumber: number | null): Promise<AttachmentInfo> {
  const { viewer, query } = call;
  const upload = uploadOf(call, issueNumber);
  return withKey(call, query, async (claim) => {
    if (!claim) return uploadAttachment(viewer, upload, query);
    const id = await createdUnder(claim, async () => (await uploadAttachment(viewer, { ...upload, claim }, query)).id);
    const attachment = await getAttachment(viewer, id);
    if (claim.createdId === null) return attachment;
    const hash = createHash("sha256");
    for await (const bytes of upload.bytes) hash.update(bytes);
    if (hash.digest("hex") !== attachment.sha256) throw keyReused();
    return attachment;
  });
}
