import { createHmac, timingSafeEqual } from "node:crypto";
import { Refusal } from "@/lib/errors";
import { settings } from "@/lib/settings";
import { type PushOutcome, recordPush } from "./record-push";

export function isSignedBy(secret: string, body: Buffer, signature: string): boolean {
  const expected = Buffer.from(`sha256=${createHmac("sha256", secret).update(body).digest("hex")}`);
  const given = Buffer.from(signature);
  return given.length === expected.length && timingSafeEqual(given, expected);
}

function readPayload(headers: Headers, body: Buffer): unknown {
  // A form is what GitHub sends unless JSON is chosen.
  const isForm = headers.get("content-type")?.startsWith("application/x-www-form-urlencoded");
  try {
    return JSON.parse((isForm && new URLSearchParams(body.toString()).get("payload")) || body.toString());
  } catch {
    throw new Refusal("invalid", "The payload is not JSON.");
  }
}

/** Other events than a push, such as GitHub's first ping, succeed and do nothing. */
export async function receiveWebhook(headers: Headers, body: Buffer): Promise<PushOutcome> {
  const { webhookSecret } = settings();
  if (!webhookSecret)
    throw new Refusal("not-found", "This tracker takes no pushes: ICEBOX_GITHUB_WEBHOOK_SECRET is not set.");
  if (!isSignedBy(webhookSecret, body, headers.get("x-hub-signature-256") ?? "")) {
    throw new Refusal("unauthenticated", "The signature is wrong. Give the webhook the tracker's secret.");
  }
  return headers.get("x-github-event") === "push"
    ? recordPush(readPayload(headers, body))
    : { mentioned: 0, closed: 0 };
}
