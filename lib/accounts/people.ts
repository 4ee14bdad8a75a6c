import { z } from "zod";
import { db } from "@/lib/db/client";
import { Refusal } from "@/lib/errors";
import { idSchema, parseInput } from "@/lib/parse-input";
import { forgetHiddenMatches } from "@/lib/saved-searches/forget-hidden-matches";
import { storable } from "@/lib/text/storable";
import {
  ACTOR_FIELDS,
  type Actor,
  isMaintainer,
  requireAdmin,
  requireLastingAccess,
  requireMaintainer,
  type Viewer,
} from "./actor";
import { unsafeCreateResetLink } from "./links";
import { lockTracker } from "./tracker";
import { roleSchema } from "./users";

export const PEOPLE_SHOWN = 100;

export interface Person extends Actor {
  disabledAt: Date | null;
  createdAt: Date;
}

/** Admins first, then maintainers, then reporters. */
export function listPeople(viewer: Viewer, partOfLogin: string): Promise<Person[]> {
  requireAdmin(viewer);
  return db().user.findMany({
    where: { imported: false, login: { contains: storable(partOfLogin).trim().toLowerCase() } },
    select: { ...ACTOR_FIELDS, disabledAt: true, createdAt: true },
    orderBy: [{ role: "desc" }, { login: "asc" }],
    take: PEOPLE_SHOWN,
  });
}

export async function listAssignableLogins(viewer: Viewer): Promise<string[]> {
  requireMaintainer(viewer, "assign issues");
  const users = await db().user.findMany({
    where: { role: { not: "reporter" }, disabledAt: null },
    select: { login: true },
    orderBy: { login: "asc" },
  });
  return users.map((user) => user.login);
}

function noSuchPerson(): Refusal {
  return new Refusal("not-found", "There is no such person.");
}

export const personChangeSchema = z.strictObject({ role: roleSchema.optional(), disabled: z.boolean().optional() });
export type PersonChange = z.input<typeof personChangeSchema>;

export async function updatePerson(viewer: Viewer, userId: number, input: unknown): Promise<void> {
  requireAdmin(viewer);
  const { role, disabled } = parseInput(personChangeSchema, input);
  if (role && role !== "reporter") requireLastingAccess(viewer, "make someone a maintainer or an admin");
  await db().$transaction(async (tx) => {
    // Two admins who demote each other at once take turns here.
    await lockTracker(tx);
    const disabledAt = disabled === undefined ? undefined : disabled ? new Date() : null;
    const person = await tx.user.findUnique({
      where: { id: parseInput(idSchema, userId), imported: false },
      select: ACTOR_FIELDS,
    });
    if (!person) throw noSuchPerson();
    await tx.user.updateMany({ where: { id: userId }, data: { role, disabledAt } });
    if (role === "reporter" && isMaintainer(person)) await forgetHiddenMatches(tx, { ...person, role });
    if (disabled || (role && role !== "admin")) await tx.accountLink.deleteMany({ where: { makerId: userId } });
    if (disabled) {
      await tx.credential.deleteMany({ where: { userId } });
      await tx.accountLink.deleteMany({ where: { userId } });
    }
    if ((await tx.user.count({ where: { role: "admin", disabledAt: null } })) === 0) {
      throw new Refusal("conflict", "The tracker needs an admin. Make someone else one first.");
    }
  });
}

export async function revokeAccess(viewer: Viewer, userId: number): Promise<void> {
  requireAdmin(viewer);
  await db().credential.deleteMany({ where: { userId: parseInput(idSchema, userId) } });
}

export async function createResetLink(viewer: Viewer, userId: number): Promise<string> {
  requireAdmin(viewer);
  requireLastingAccess(viewer, "make a link that sets a password");
  if ((await db().user.count({ where: { id: parseInput(idSchema, userId), imported: false } })) === 0)
    throw noSuchPerson();
  return unsafeCreateResetLink(userId, viewer.id);
}
