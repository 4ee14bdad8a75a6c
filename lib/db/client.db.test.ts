import { describe, expect, onTestFinished, test, vi } from "vitest";
import { useTestDatabase } from "../testing/database";
import { TEST_SERVER_URL } from "../testing/postgres";
import { db, disconnect, pool, type Transaction } from "./client";
import { outageOf } from "./outage";

useTestDatabase();

test("a test file starts with empty tables", async () => {
  expect(await db().user.count()).toBe(0);
});

test("the session is in UTC", async () => {
  expect(await db().$queryRaw`SELECT current_setting('timezone') AS zone`).toEqual([{ zone: "UTC" }]);
});

// The embedded database takes no options from a client.
test.skipIf(!TEST_SERVER_URL).each(["DATABASE_URL", "PGOPTIONS"])("options in %s add to Icebox's own", async (name) => {
  const options = "-c lock_timeout=7s -c timezone=Asia/Tokyo";
  const url = new URL(process.env.DATABASE_URL);
  url.search = `options=${encodeURIComponent(options)}&${url.searchParams}`;
  await disconnect();
  vi.stubEnv(name, name === "PGOPTIONS" ? options : url.href);
  onTestFinished(async () => {
    vi.unstubAllEnvs();
    await disconnect();
  });
  expect(
    await db().$queryRaw`SELECT current_setting(name) AS value FROM unnest('{timezone,jit,lock_timeout}'::text[]) name`,
  ).toEqual([{ value: "UTC" }, { value: "off" }, { value: "7s" }]);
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

// Each layer wraps the driver's error in its own way.
describe.each<[string, (tx: Transaction) => Promise<unknown>]>([
  ["a model", (tx) => tx.user.create({ data: { login: "ada" } })],
  ["plain SQL", (tx) => tx.$executeRaw`INSERT INTO users (login) VALUES ('ada')`],
])("an error through %s", (_, write) => {
  test.each([
    ["disk_full", "disk-full"],
    ["admin_shutdown", "unreachable"],
    ["too_many_connections", "unreachable"],
    ["internal_error", null],
    ["internal_error", "disk-full", "could not write init file"],
  ])("%s counts as %s, in any language and also at the commit", async (condition, outage, message = "Fehler") => {
    await pool().query(`
      CREATE OR REPLACE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql
        AS 'BEGIN RAISE ${condition} USING MESSAGE = ''${message}''; END';
      DROP TRIGGER IF EXISTS fail ON users;
      CREATE CONSTRAINT TRIGGER fail AFTER INSERT ON users INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION fail()`);
    for (const attempt of [() => write(db()), () => db().$transaction(write)])
      expect(await attempt().then(() => "no error", outageOf)).toBe(outage);
  });
});
