import { expect, test } from "vitest";
import { useTestDatabase } from "../testing/database";
import { db } from "./client";

useTestDatabase();

test("a test file starts with empty tables", async () => {
  expect(await db().user.count()).toBe(0);
});

test("the session is in UTC", async () => {
  expect(await db().$queryRaw`SELECT current_setting('timezone') AS zone`).toEqual([{ zone: "UTC" }]);
});

test("plain SQL and models share a transaction, also among many at once", async () => {
  const attempts = Array.from({ length: 24 }, (_, index) =>
    db().$transaction(async (tx) => {
      await tx.user.create({ data: { login: `model-${index}` } });
      await tx.$executeRaw`INSERT INTO users (login) SELECT 'plain' || substr(login, 6) FROM users WHERE login = ${`model-${index}`}`;
      if (index % 2 === 1) throw new Error("Undone");
    }),
  );
  await Promise.allSettled(attempts);
  const kept = Array.from({ length: 12 }, (_, half) => [`model-${half * 2}`, `plain-${half * 2}`]).flat();
  expect((await db().user.findMany()).map(({ login }) => login).sort()).toEqual(kept.sort());
});

test("a transaction that has ended takes no more SQL", async () => {
  const ended = await db().$transaction(async (tx) => ({ tx }));
  await expect(ended.tx.$queryRaw`SELECT 1`).rejects.toThrow("has ended");
});
