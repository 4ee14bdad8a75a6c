import { db, type Transaction } from "@/lib/db/client";
import type { Identity } from "@/lib/db/generated/client";
import type { Viewer } from "./actor";
import { linkByGithubAccount } from "./imported-people";
import { findLink, spendLink } from "./links";
import { getTrackerState, lockTracker } from "./tracker";
import { insertUser } from "./users";

export interface OutsideAccount {
  /** The address of GitHub or of the OIDC issuer. */
  provider: string;
  accountId: string;
  /** What the provider calls them. It only suggests a username, and never opens an existing account. */
  name: string;
}

export type Admission = { userId: number } | { refused: "disabled" | "not-invited" | "linked-elsewhere" };

async function freeLogin(tx: Transaction, name: string): Promise<string> {
  const words = name
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .slice(0, 32)
    .match(/[a-z\d]+/g);
  const wanted = words?.join("-") ?? "user";
  const taken = await tx.user.findMany({ where: { login: { startsWith: wanted } }, select: { login: true } });
  const logins = new Set(taken.map((user) => user.login));
  let login = wanted;
  for (let suffix = 2; logins.has(login); suffix++) login = `${wanted}-${suffix}`;
  return login;
}

async function addIdentity(tx: Transaction, data: Identity): Promise<{ userId: number }> {
  await lockTracker(tx);
  await tx.identity.createMany({ data });
  await linkByGithubAccount(tx);
  return { userId: data.userId };
}

/**
 * Decides whom an outside account signs in: the user it is linked to, else the one who is signed in
 * and connecting it, else a new user if the tracker is public or they came with an invitation.
 */
export async function admitOutsideAccount(
  { provider, accountId, name }: OutsideAccount,
  { viewer, invitation }: { viewer: Viewer; invitation: string | null },
): Promise<Admission> {
  const known = await db().identity.findUnique({
    where: { provider_accountId: { provider, accountId } },
    include: { user: true },
  });
  if (known?.user.disabledAt) return { refused: "disabled" };
  if (known) return viewer && viewer.id !== known.userId ? { refused: "linked-elsewhere" } : { userId: known.userId };
  if (viewer) return db().$transaction((tx) => addIdentity(tx, { provider, accountId, userId: viewer.id }));

  const isInvited = invitation !== null && (await findLink("invitation", invitation)) !== null;
  if (!isInvited && !(await getTrackerState()).isPublic) return { refused: "not-invited" };
  return db().$transaction(async (tx) => {
    const role = isInvited ? (await spendLink(tx, "invitation", invitation)).role : null;
    const user = await insertUser(tx, { login: await freeLogin(tx, name), passwordHash: null }, role ?? "reporter");
    return addIdentity(tx, { provider, accountId, userId: user.id });
  });
}
