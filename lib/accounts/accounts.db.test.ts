import { describe, expect, test } from "vitest";
import { db } from "../db/client";
import { outcomeOf } from "../testing/outcome";
import { seedPerson, useTestTracker } from "../testing/seed";
import { tablesHolding } from "../testing/tables-holding";
import {
  authenticate,
  createSession,
  createToken,
  deleteExpiredSecrets,
  endSession,
  listCredentials,
  revokeCredential,
} from "./credentials";
import { admitOutsideAccount } from "./identities";
import {
  acceptInvitation,
  createInvitation,
  createSetUpLink,
  findLink,
  listInvitations,
  resetPassword,
  revokeInvitation,
  setUpTracker,
} from "./links";
import { changePassword } from "./own-account";
import { createResetLink, revokeAccess, updatePerson } from "./people";
import { getTrackerState, setTrackerPublic } from "./tracker";
import { addUser, checkPassword, signUp } from "./users";

useTestTracker();

const password = "wavefront sixty-four";
const secretOf = (link: string | null) => link?.split("/").at(-1) ?? "";
const invite = async (role = "reporter") =>
  secretOf(await createInvitation(await seedPerson("admin"), { role, note: "" }));

// First in the file, since any admin completes the set-up.
test("of people who open set-up links at once, one becomes the admin", async () => {
  const [first, second] = [secretOf(await createSetUpLink()), secretOf(await createSetUpLink())];
  const outcomes = await Promise.all(
    [first, second, first, second].map((secret, index) =>
      outcomeOf(() => setUpTracker(secret, { login: `founder${index}`, password }, false)),
    ),
  );
  expect(outcomes.sort()).toEqual(["not-found", "not-found", "not-found", "ok"]);
  expect(await db().user.findMany({ select: { role: true } })).toEqual([{ role: "admin" }]);
  expect(await getTrackerState()).toEqual({ isSetUp: true, isPublic: false });
  expect(await createSetUpLink()).toBeNull();
});

describe("one-time links", () => {
  test("an invitation admits one of those who race for it, in its role", async () => {
    const secret = await invite("maintainer");
    const outcomes = await Promise.all(
      [1, 2, 3].map((index) => outcomeOf(() => acceptInvitation(secret, { login: `racer${index}`, password }))),
    );
    expect(outcomes.sort()).toEqual(["not-found", "not-found", "ok"]);
    expect(await db().user.findMany({ where: { login: { startsWith: "racer" } } })).toMatchObject([
      { role: "maintainer" },
    ]);
  });

  test("a taken name or a short password does not use the invitation up", async () => {
    const secret = await invite();
    await seedPerson("reporter", "taken");
    expect(await outcomeOf(() => acceptInvitation(secret, { login: "Taken", password }))).toBe("conflict");
    expect(await outcomeOf(() => acceptInvitation(secret, { login: "free", password: "short" }))).toBe("invalid");
    expect(await acceptInvitation(secret, { login: "Free", password })).toMatchObject({ login: "free" });
  });

  test("an expired or revoked link, or one for another purpose, opens nothing", async () => {
    const admin = await seedPerson("admin");
    const expired = await invite();
    await db().accountLink.updateMany({ data: { expiresAt: new Date(0) } });
    const revoked = await invite();
    for (const { id } of await listInvitations(admin)) await revokeInvitation(admin, id);
    const reset = secretOf(await createResetLink(admin, admin.id));
    for (const secret of [expired, revoked, reset]) {
      expect(await outcomeOf(() => acceptInvitation(secret, { login: "late", password }))).toBe("not-found");
    }
  });

  test("only the newest reset link works, once, and it ends every session and token", async () => {
    const [admin, user] = [await seedPerson("admin"), await seedPerson()];
    const [session, token] = [await createSession(user.id, "Firefox"), await createToken(user, "CI")];
    const older = secretOf(await createResetLink(admin, user.id));
    const newer = secretOf(await createResetLink(admin, user.id));
    expect(await outcomeOf(() => resetPassword(older, password))).toBe("not-found");
    const outcomes = await Promise.all([1, 2].map(() => outcomeOf(() => resetPassword(newer, password))));
    expect(outcomes.sort()).toEqual(["not-found", "ok"]);
    expect(await checkPassword(user.login, password)).toEqual(user);
    expect([await authenticate("session", session), await authenticate("token", token)]).toEqual([null, null]);
  });
});

test("an admin's links end with their role", async () => {
  const [leaving, staying, user] = [await seedPerson("admin"), await seedPerson("admin"), await seedPerson()];
  const invitation = await createInvitation(leaving, { role: "admin", note: "" });
  const reset = await createResetLink(leaving, user.id);
  const kept = await createInvitation(staying, { role: "reporter", note: "" });
  await updatePerson(staying, leaving.id, { role: "maintainer" });
  expect(await findLink("invitation", secretOf(invitation))).toBeNull();
  expect(await findLink("reset", secretOf(reset))).toBeNull();
  expect(await findLink("invitation", secretOf(kept))).not.toBeNull();
});

test("a reset disconnects outside accounts, which a thief may have added", async () => {
  const [admin, user] = [await seedPerson("admin"), await seedPerson()];
  const account = { provider: "https://id.example.com", accountId: "thief", name: "thief" };
  expect(await admitOutsideAccount(account, { viewer: user, invitation: null })).toMatchObject({ userId: user.id });
  await resetPassword(secretOf(await createResetLink(admin, user.id)), "a brand new password");
  expect(await admitOutsideAccount(account, { viewer: null, invitation: null })).not.toMatchObject({ userId: user.id });
});

describe("credentials", () => {
  test("no table holds a password, session, token or link", async () => {
    const user = await addUser({ login: "hashed", role: "reporter", password });
    expect(await tablesHolding("hashed")).toEqual(["users"]);
    for (const secret of [
      password,
      await createSession(user.id, "Firefox"),
      await createToken(user, "CI"),
      await invite(),
    ]) {
      expect(await tablesHolding(secret)).toEqual([]);
    }
  });

  test("a password opens only its own account, whatever the case of the name", async () => {
    const user = await addUser({ login: "grace", role: "reporter", password });
    expect(await checkPassword(" Grace ", password)).toEqual(user);
    expect(await checkPassword("grace", password.toUpperCase())).toBeNull();
    expect(await checkPassword("nobody", password)).toBeNull();
    expect(await checkPassword((await seedPerson()).login, "")).toBeNull();
  });

  test("a token is no session, and only its owner or an admin revokes it", async () => {
    const user = await seedPerson();
    const [first, second] = [await createToken(user, "first"), await createToken(user, "second")];
    const id = (await listCredentials(user, "")).find(({ name }) => name === "first")?.id ?? 0;
    expect(await authenticate("session", first)).toBeNull();
    await revokeCredential(await seedPerson("maintainer"), id);
    expect(await authenticate("token", first)).toEqual(user);
    await revokeCredential(user, id);
    expect([await authenticate("token", first), await authenticate("token", second)]).toEqual([null, user]);
    await revokeAccess(await seedPerson("admin"), user.id);
    expect(await authenticate("token", second)).toBeNull();
  });

  test("a session ends when it expires or signs out, and the clean-up spares the rest", async () => {
    const user = await seedPerson();
    const sessions = await Promise.all(["old", "left", "live"].map((name) => createSession(user.id, name)));
    await db().credential.updateMany({ where: { name: "old" }, data: { expiresAt: new Date(Date.now() - 1000) } });
    await endSession(sessions[1] ?? "");
    expect(await Promise.all(sessions.map((secret) => authenticate("session", secret)))).toEqual([null, null, user]);
    await deleteExpiredSecrets();
    expect(await db().credential.findMany({ where: { userId: user.id } })).toMatchObject([{ name: "live" }]);
  });

  test("a new password needs the old one, and signs the other browsers out", async () => {
    const user = await addUser({ login: "changer", role: "reporter", password });
    const [session, other] = [await createSession(user.id, "here"), await createSession(user.id, "there")];
    const next = "wavefront thirty-two";
    expect(await outcomeOf(() => changePassword(user, { current: "a guess", next, session }))).toBe("invalid");
    await changePassword(user, { current: password, next, session });
    expect([await authenticate("session", session), await authenticate("session", other)]).toEqual([user, null]);
    expect([await checkPassword("changer", password), await checkPassword("changer", next)]).toEqual([null, user]);
  });
});

describe("people", () => {
  test("a new role holds at once, and a disabled account loses its credentials for good", async () => {
    const [admin, user] = [await seedPerson("admin"), await addUser({ login: "mover", role: "reporter", password })];
    const token = await createToken(user, "CI");
    await updatePerson(admin, user.id, { role: "maintainer" });
    expect(await authenticate("token", token)).toMatchObject({ role: "maintainer" });
    await updatePerson(admin, user.id, { disabled: true });
    expect(await checkPassword("mover", password)).toBeNull();
    await updatePerson(admin, user.id, { disabled: false });
    expect(await checkPassword("mover", password)).toMatchObject({ id: user.id });
    expect(await authenticate("token", token)).toBeNull();
  });

  test("the last admin stays, also when two demote each other at once", async () => {
    await db().user.updateMany({ data: { role: "reporter" } });
    const first = await seedPerson("admin");
    expect(await outcomeOf(() => updatePerson(first, first.id, { role: "maintainer" }))).toBe("conflict");
    expect(await outcomeOf(() => updatePerson(first, first.id, { disabled: true }))).toBe("conflict");
    const second = await seedPerson("admin");
    const outcomes = await Promise.all([
      outcomeOf(() => updatePerson(first, second.id, { role: "reporter" })),
      outcomeOf(() => updatePerson(second, first.id, { role: "reporter" })),
    ]);
    expect(outcomes.sort()).toEqual(["conflict", "ok"]);
    expect(await db().user.count({ where: { role: "admin" } })).toBe(1);
  });

  test("an outside account needs an invitation, and never opens the account of its namesake", async () => {
    await seedPerson("admin", "rene");
    const account = { provider: "github", accountId: "7", name: "René" };
    const uninvited = { viewer: null, invitation: null };
    expect(await admitOutsideAccount(account, uninvited)).toEqual({ refused: "not-invited" });
    const admission = await admitOutsideAccount(account, { viewer: null, invitation: await invite() });
    const user = await db().user.findUniqueOrThrow({ where: { login: "rene-2" } });
    expect([admission, user.role]).toEqual([{ userId: user.id }, "reporter"]);
    expect(await admitOutsideAccount(account, uninvited)).toEqual(admission);
    expect(await admitOutsideAccount(account, { viewer: await seedPerson(), invitation: null })).toEqual({
      refused: "linked-elsewhere",
    });
  });

  test("only a public tracker takes sign-ups, and as reporters", async () => {
    const account = { login: "walk-in", password, role: "admin" };
    expect(await outcomeOf(() => signUp(account))).toBe("forbidden");
    await setTrackerPublic(await seedPerson("admin"), true);
    expect(await signUp(account)).toMatchObject({ login: "walk-in", role: "reporter" });
  });
});

test("a token that expires promotes nobody", async () => {
  const brief = await authenticate("token", await createToken(await seedPerson("admin"), "Week", { expiresInDays: 7 }));
  const { id } = await seedPerson();
  expect(await outcomeOf(() => updatePerson(brief, id, { role: "admin" }))).toBe("forbidden");
  expect(await outcomeOf(() => updatePerson(brief, id, { disabled: true }))).toBe("ok");
});
