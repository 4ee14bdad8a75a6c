import { db } from "@/lib/db/client";
import type { CredentialKind } from "@/lib/db/generated/enums";
import { PREPARED } from "@/lib/db/prepared";
import { parseInput } from "@/lib/parse-input";
import { filledLine } from "@/lib/text/schemas";
import { type Actor, requireSignedIn, type Viewer } from "./actor";
import { hashSecret, newSecret } from "./secrets";

export const SESSION_SECONDS = 30 * 24 * 60 * 60;

export interface CredentialSummary {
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

export async function createToken(viewer: Viewer, name: unknown): Promise<string> {
  requireSignedIn(viewer);
  // The prefix lets secret scanners, ours included, tell the token in a log.
  const secret = `icebox_${newSecret()}`;
  await db().credential.create({
    data: {
      kind: "token",
      hash: hashSecret(secret),
      name: parseInput(filledLine("The token's name", 100), name),
      userId: viewer.id,
    },
  });
  return secret;
}

/** Runs on every request and is never cached, so that a revocation or a new role holds at once. */
export async function authenticate(kind: CredentialKind, secret: string): Promise<Actor | null> {
  const [actor] = await db().$queryRaw<Actor[]>`${PREPARED}
    SELECT u.id, u.login, u.role::text
    FROM credentials c JOIN users u ON u.id = c.user_id
    WHERE c.hash = ${hashSecret(secret)} AND c.kind = ${kind}::credential_kind
      AND (c.expires_at IS NULL OR c.expires_at > now()) AND u.disabled_at IS NULL`;
  return actor ?? null;
}

export async function listCredentials(viewer: Viewer, currentSession: string): Promise<CredentialSummary[]> {
  requireSignedIn(viewer);
  const credentials = await db().credential.findMany({
    where: { userId: viewer.id, OR: [{ expiresAt: null }, { expiresAt: { gt: new Date() } }] },
    orderBy: { id: "desc" },
  });
  const currentHash = hashSecret(currentSession);
  return credentials.map(({ id, kind, name, createdAt, hash }) => ({
    id,
    kind,
    name,
    createdAt,
    isCurrent: hash === currentHash,
  }));
}

export async function revokeCredential(viewer: Viewer, id: number): Promise<void> {
  requireSignedIn(viewer);
  await db().credential.deleteMany({ where: { id, userId: viewer.id } });
}

export async function endSession(secret: string): Promise<void> {
  await db().credential.deleteMany({ where: { hash: hashSecret(secret), kind: "session" } });
}

export async function deleteExpiredSecrets(): Promise<void> {
  const expired = { where: { expiresAt: { lt: new Date() } } };
  await db().credential.deleteMany(expired);
  await db().accountLink.deleteMany(expired);
}
