import { z } from "zod";
import { db } from "@/lib/db/client";
import type { CredentialKind } from "@/lib/db/generated/enums";
import { PREPARED } from "@/lib/db/prepared";
import { Refusal } from "@/lib/errors";
import { idSchema, parseInput } from "@/lib/parse-input";
import { filledLine } from "@/lib/text/schemas";
import { type Actor, requireSignedIn, type TokenLimits, type Viewer } from "./actor";
import { hashSecret, newSecret } from "./secrets";

export const SESSION_SECONDS = 30 * 24 * 60 * 60;

export interface CredentialSummary extends TokenLimits {
  id: number;
  kind: CredentialKind;
  name: string;
  createdAt: Date;
  isCurrent: boolean;
}

/** `device` says which browser this is, in the user's list of sessions. */
export async function createSession(userId: number, device: string): Promise<string> {
  const secret = newSecret();
  const expiresAt = new Date(Date.now() + SESSION_SECONDS * 1000);
  await db().credential.create({
    data: { kind: "session", hash: hashSecret(secret), name: device, userId, expiresAt },
  });
  return secret;
}

const DAYS = "The expiry is a whole number of days, from 1 to 3650.";

export const newTokenSchema = z.strictObject({
  name: filledLine("The token's name", 100),
  readOnly: z.boolean().default(false),
  expiresInDays: z.int(DAYS).min(1, DAYS).max(3650, DAYS).nullish(),
});

/** It is never stronger than the token that makes it, and expires with that one at the latest. */
export async function createToken(viewer: Viewer, name: unknown, options: object = {}): Promise<string> {
  requireSignedIn(viewer);
  const { expiresInDays, ...token } = parseInput(newTokenSchema, { ...options, name });
  if (viewer.limits?.readOnly) throw new Refusal("forbidden", "A read-only token cannot make another.");
  const latest = viewer.limits?.expiresAt ?? null;
  const expiresAt = expiresInDays ? new Date(Date.now() + expiresInDays * 24 * 60 * 60 * 1000) : latest;
  if (latest && expiresAt && expiresAt > latest) {
    throw new Refusal(
      "forbidden",
      `This token expires at ${latest.toISOString()}, and cannot make one that outlives it.`,
    );
  }
  // The prefix lets secret scanners, ours included, tell the token in a log.
  const secret = `icebox_${newSecret()}`;
  await db().credential.create({
    data: { ...token, kind: "token", hash: hashSecret(secret), userId: viewer.id, expiresAt },
  });
  return secret;
}

/** Runs on every request and is never cached, so that a revocation or a new role holds at once. */
export async function authenticate(kind: CredentialKind, secret: string): Promise<Actor | null> {
  const [row] = await db().$queryRaw<(Actor & TokenLimits)[]>`${PREPARED}
    SELECT u.id, u.login, u.role::text, c.read_only AS "readOnly", c.expires_at AS "expiresAt"
    FROM credentials c JOIN users u ON u.id = c.user_id
    WHERE c.hash = ${hashSecret(secret)} AND c.kind = ${kind}::credential_kind
      AND (c.expires_at IS NULL OR c.expires_at > now()) AND u.disabled_at IS NULL`;
  if (!row) return null;
  const { readOnly, expiresAt, ...actor } = row;
  return kind === "token" && (readOnly || expiresAt) ? { ...actor, limits: { readOnly, expiresAt } } : actor;
}

export async function listCredentials(viewer: Viewer, currentSession: string): Promise<CredentialSummary[]> {
  requireSignedIn(viewer);
  const credentials = await db().credential.findMany({
    where: { userId: viewer.id, OR: [{ expiresAt: null }, { expiresAt: { gt: new Date() } }] },
    orderBy: { id: "desc" },
  });
  const currentHash = hashSecret(currentSession);
  return credentials.map(({ id, kind, name, createdAt, readOnly, expiresAt, hash }) => ({
    id,
    kind,
    name,
    createdAt,
    readOnly,
    expiresAt,
    isCurrent: hash === currentHash,
  }));
}

export async function revokeCredential(viewer: Viewer, id: number): Promise<void> {
  requireSignedIn(viewer);
  await db().credential.deleteMany({ where: { id: parseInput(idSchema, id), userId: viewer.id } });
}

export async function endSession(secret: string): Promise<void> {
  await db().credential.deleteMany({ where: { hash: hashSecret(secret), kind: "session" } });
}

export async function deleteExpiredSecrets(): Promise<void> {
  const expired = { where: { expiresAt: { lt: new Date() } } };
  await db().credential.deleteMany(expired);
  await db().accountLink.deleteMany(expired);
}
