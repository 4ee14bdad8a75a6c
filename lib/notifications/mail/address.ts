import { z } from "zod";
import { requireSignedIn, type Viewer } from "@/lib/accounts/actor";
import { db } from "@/lib/db/client";
import { Refusal } from "@/lib/errors";
import { enqueue } from "@/lib/jobs/queue";
import { parseInput } from "@/lib/parse-input";
import { settings } from "@/lib/settings";
import { sendMail } from "./send-mail";
import { type Claim, isSigned, sign } from "./signatures";

const LINK_LIFE_MS = 24 * 60 * 60 * 1000;

const NOT_AN_ADDRESS = "That is not a mail address.";
const addressSchema = z
  .string(NOT_AN_ADDRESS)
  .trim()
  .max(254, NOT_AN_ADDRESS)
  .regex(z.regexes.html5Email, NOT_AN_ADDRESS);

export interface MailSettings {
  canSend: boolean;
  confirmed: string | null;
  awaited: string | null;
}

export interface OpenRequest {
  userId: number;
  login: string;
  address: string;
  claim: Claim;
}

async function findOpenRequest(userId: number): Promise<OpenRequest | null> {
  const request = await db().addressRequest.findUnique({
    where: { userId, requestedAt: { gt: new Date(Date.now() - LINK_LIFE_MS) }, user: { disabledAt: null } },
    include: { user: { select: { login: true } } },
  });
  if (!request?.address) return null;
  const { address, requestedAt, user } = request;
  return { userId, login: user.login, address, claim: ["confirm-address", userId, address, requestedAt.getTime()] };
}

export async function getMailSettings(viewer: Viewer): Promise<MailSettings> {
  requireSignedIn(viewer);
  const { email } = await db().user.findUniqueOrThrow({ where: { id: viewer.id }, select: { email: true } });
  const request = await findOpenRequest(viewer.id);
  return { canSend: Boolean(settings().mail), confirmed: email, awaited: request?.address ?? null };
}

/** Mail keeps going to the old address until the new one is confirmed. */
export async function requestAddress(viewer: Viewer, input: unknown): Promise<void> {
  requireSignedIn(viewer);
  if (!settings().mail) throw new Refusal("invalid", "This tracker sends no mail.");
  const address = parseInput(addressSchema, input);
  await db().$transaction(async (tx) => {
    // Spaced out, since the address may be a stranger's.
    const stored = await tx.$executeRaw`
      INSERT INTO address_requests AS r (user_id, address, requested_at) VALUES (${viewer.id}, ${address}, now())
      ON CONFLICT (user_id) DO UPDATE SET address = excluded.address, requested_at = excluded.requested_at
      WHERE r.requested_at < now() - interval '1 minute'`;
    if (stored === 0) throw new Refusal("conflict", "A link was sent a moment ago. Try again in a minute.");
    await enqueue(tx, "confirm-address", { userId: viewer.id });
  });
}

export async function mailConfirmation(userId: number): Promise<void> {
  const request = await findOpenRequest(userId);
  if (!request) return;
  const { url } = settings();
  await sendMail({
    to: request.address,
    subject: "[Icebox] Confirm your address",
    text: [
      `The account "${request.login}" at ${url} asks for its notifications to come to this address.`,
      "If it is yours, confirm that within a day:",
      `${url}/confirm-address/${userId}-${await sign(request.claim)}`,
      "If it is not, there is nothing to do.",
    ].join("\n\n"),
  });
}

/** Null for a link that is wrong, used, replaced or expired. */
export async function findConfirmation(token: string): Promise<OpenRequest | null> {
  const [, userId, signature = ""] = /^(\d{1,9})-(\w+)$/.exec(token) ?? [];
  const request = userId ? await findOpenRequest(Number(userId)) : null;
  return request && (await isSigned(request.claim, signature)) ? request : null;
}

/** It needs no sign-in: mail is often read on another device. */
export async function confirmAddress(token: string): Promise<void> {
  const request = await findConfirmation(token);
  if (!request) throw new Refusal("not-found", "This link has been used or has expired.");
  await unsafeSetAddress(request.userId, request.address);
}

/** Checks no access. It also ends any open request. */
export async function unsafeSetAddress(userId: number, email: string | null): Promise<void> {
  await db().$transaction(async (tx) => {
    await tx.user.updateMany({ where: { id: userId }, data: { email } });
    await tx.addressRequest.updateMany({ where: { userId }, data: { address: null } });
  });
}

export async function removeAddress(viewer: Viewer): Promise<void> {
  requireSignedIn(viewer);
  await unsafeSetAddress(viewer.id, null);
}
