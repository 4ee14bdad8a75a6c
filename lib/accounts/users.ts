import { z } from "zod";
import { db, type Transaction } from "@/lib/db/client";
import { refuseDuplicate } from "@/lib/db/violations";
import { Refusal } from "@/lib/errors";
import { parseInput } from "@/lib/parse-input";
import { filledLine } from "@/lib/text/schemas";
import { ACTOR_FIELDS, type Actor, ROLES, type Role } from "./actor";
import { hashPassword, passwordSchema, verifyPassword } from "./passwords";
import { completeSetUp, getTrackerState } from "./tracker";

export const loginSchema = filledLine("The username", 39)
  .toLowerCase()
  .regex(
    /^[a-z\d]([a-z\d._-]*[a-z\d])?$/,
    "A username is made of letters, digits, dots, dashes and underscores, and starts and ends with a letter or digit.",
  );

/** Also an imported person's, which has a host after it. */
export const anyLoginSchema = z.union([
  z
    .string()
    .toLowerCase()
    .regex(/^[\w.~[\]-]{1,130}@[\w.:[\]-]{1,260}$/),
  loginSchema,
]);

export const roleSchema = z.enum(ROLES, `The role is one of ${ROLES.join(", ")}.`);

export interface NewAccount {
  login: string;
  passwordHash: string | null;
}

/** Hashing is slow on purpose, so it comes before the transaction. */
export async function prepareAccount(input: unknown): Promise<NewAccount> {
  const { login, password } = parseInput(z.object({ login: loginSchema, password: passwordSchema }), input);
  return { login, passwordHash: await hashPassword(password) };
}

export function insertUser(tx: Transaction, account: NewAccount, role: Role): Promise<Actor> {
  return tx.user
    .create({ data: { ...account, role }, select: ACTOR_FIELDS })
    .catch(refuseDuplicate(`The username "${account.login}" is taken.`));
}

/** For whoever can reach the database, so it takes no actor. The first admin completes the set-up. */
export async function addUser(input: { login: string; role: string; password?: string }): Promise<Actor> {
  const role = parseInput(roleSchema, input.role);
  const account =
    input.password === undefined
      ? { login: parseInput(loginSchema, input.login), passwordHash: null }
      : await prepareAccount(input);
  return db().$transaction(async (tx) => {
    const user = await insertUser(tx, account, role);
    if (role === "admin") await completeSetUp(tx, false);
    return user;
  });
}

export const INVITATION_ONLY = "This tracker is private. Ask one of its admins for an invitation.";

export async function signUp(input: unknown): Promise<Actor> {
  if (!(await getTrackerState()).isPublic) throw new Refusal("forbidden", INVITATION_ONLY);
  return insertUser(db(), await prepareAccount(input), "reporter");
}

export async function checkPassword(login: string, password: string): Promise<Actor | null> {
  const name = loginSchema.safeParse(login).data;
  const user = name ? await db().user.findUnique({ where: { login: name, disabledAt: null } }) : null;
  const matches = await verifyPassword(password, user?.passwordHash ?? null);
  return user && matches ? { id: user.id, login: user.login, role: user.role } : null;
}

export async function getActiveUser(login: string): Promise<Actor> {
  const user = await db().user.findUnique({ where: { login: parseInput(loginSchema, login) } });
  if (!user) throw new Refusal("not-found", `There is no user "${login}".`);
  if (user.disabledAt) throw new Refusal("forbidden", `The account "${login}" is disabled.`);
  return { id: user.id, login: user.login, role: user.role };
}

export async function existingLogins(candidates: string[]): Promise<Set<string>> {
  if (candidates.length === 0) return new Set();
  const users = await db().user.findMany({ where: { login: { in: candidates } }, select: { login: true } });
  return new Set(users.map((user) => user.login));
}
