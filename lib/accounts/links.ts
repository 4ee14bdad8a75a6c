import { z } from "zod";
import { db, type Transaction } from "@/lib/db/client";
import type { AccountLink } from "@/lib/db/generated/client";
import type { LinkPurpose } from "@/lib/db/generated/enums";
import { Refusal } from "@/lib/errors";
import { idSchema, parseInput } from "@/lib/parse-input";
import { settings } from "@/lib/settings";
import { line } from "@/lib/text/schemas";
import { ACTOR_FIELDS, type Actor, type Role, requireAdmin, requireLastingAccess, type Viewer } from "./actor";
import { hashPassword, passwordSchema } from "./passwords";
import { hashSecret, newSecret } from "./secrets";
import { completeSetUp, getTrackerState, lockTracker } from "./tracker";
import { insertUser, prepareAccount, roleSchema } from "./users";

const LINKS: Record<LinkPurpose, { path: string; days: number }> = {
  setup: { path: "setup", days: 7 },
  invitation: { path: "invitation", days: 7 },
  reset: { path: "reset-password", days: 1 },
};

async function createLink(
  purpose: LinkPurpose,
  details: { role?: Role; note?: string; userId?: number; makerId?: number } = {},
): Promise<string> {
  const secret = newSecret();
  const { path, days } = LINKS[purpose];
  const expiresAt = new Date(Date.now() + days * 24 * 60 * 60 * 1000);
  await db().accountLink.create({ data: { ...details, purpose, expiresAt, hash: hashSecret(secret) } });
  return `${settings().url}/${path}/${secret}`;
}

export function findLink(
  purpose: LinkPurpose,
  secret: string,
  tx: Transaction = db(),
): Promise<(AccountLink & { user: Actor | null }) | null> {
  return tx.accountLink.findUnique({
    where: { hash: hashSecret(secret), purpose, expiresAt: { gt: new Date() } },
    include: { user: { select: ACTOR_FIELDS } },
  });
}

/** Of two requests with one link, only the one that deletes it goes on. */
export async function spendLink(tx: Transaction, purpose: LinkPurpose, secret: string): Promise<AccountLink> {
  const link = await findLink(purpose, secret, tx);
  if (link && (await tx.accountLink.deleteMany({ where: { id: link.id } })).count > 0) return link;
  throw new Refusal("not-found", "This link has been used or has expired.");
}

/** Null once the tracker has its admin. */
export async function createSetUpLink(): Promise<string | null> {
  return (await getTrackerState()).isSetUp ? null : createLink("setup");
}

export async function setUpTracker(secret: string, input: unknown, isPublic: boolean): Promise<Actor> {
  const account = await prepareAccount(input);
  return db().$transaction(async (tx) => {
    // Each start prints a link. Two people with one each would otherwise wait to delete the other's.
    await lockTracker(tx);
    await spendLink(tx, "setup", secret);
    await completeSetUp(tx, isPublic);
    return insertUser(tx, account, "admin");
  });
}

export const invitationSchema = z.object({ role: roleSchema, note: line("The note", 100).default("") });

export function createInvitation(viewer: Viewer, input: unknown): Promise<string> {
  requireAdmin(viewer);
  const invitation = parseInput(invitationSchema, input);
  if (invitation.role !== "reporter") requireLastingAccess(viewer, "invite a maintainer or an admin");
  return createLink("invitation", { ...invitation, makerId: viewer.id });
}

export type Invitation = Pick<AccountLink, "id" | "role" | "note" | "expiresAt">;

export function listInvitations(viewer: Viewer): Promise<Invitation[]> {
  requireAdmin(viewer);
  return db().accountLink.findMany({
    where: { purpose: "invitation", expiresAt: { gt: new Date() } },
    select: { id: true, role: true, note: true, expiresAt: true },
    orderBy: { id: "desc" },
  });
}

export async function revokeInvitation(viewer: Viewer, id: number): Promise<void> {
  requireAdmin(viewer);
  await db().accountLink.deleteMany({ where: { id: parseInput(idSchema, id), purpose: "invitation" } });
}

export async function acceptInvitation(secret: string, input: unknown): Promise<Actor> {
  const account = await prepareAccount(input);
  return db().$transaction(async (tx) => {
    const { role } = await spendLink(tx, "invitation", secret);
    return insertUser(tx, account, role ?? "reporter");
  });
}

/** Checks no access: the caller is an admin, or the command line. Earlier links stop working. */
export async function unsafeCreateResetLink(userId: number, makerId?: number): Promise<string> {
  await db().accountLink.deleteMany({ where: { userId } });
  return createLink("reset", { userId, makerId });
}

/** Whoever knew the old password is signed out, and loses any token that they made or outside account that they connected. */
export async function resetPassword(secret: string, password: unknown): Promise<Actor> {
  const passwordHash = await hashPassword(parseInput(passwordSchema, password));
  return db().$transaction(async (tx) => {
    const { userId } = await spendLink(tx, "reset", secret);
    return tx.user.update({
      where: { id: userId ?? 0 },
      data: { passwordHash, credentials: { deleteMany: {} }, identities: { deleteMany: {} } },
      select: ACTOR_FIELDS,
    });
  });
}
