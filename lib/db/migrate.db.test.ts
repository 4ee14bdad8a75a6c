import { beforeEach, expect, onTestFinished, test } from "vitest";
import { useTestDatabase } from "../testing/database";
import { createPostgresDatabase, TEST_SERVER_URL } from "../testing/postgres";
import { pool } from "./client";
import { checkServer, migrate, readMigrations } from "./migrate";

useTestDatabase();

const url = () => process.env.DATABASE_URL as string;
const next = (sql: string, name = "9998_next") => ({ name, sql, checksum: "1" });
const plus = (...more: ReturnType<typeof next>[]) => [...readMigrations(), ...more];

beforeEach(async () => {
  await pool().query("DROP TABLE IF EXISTS added; DELETE FROM _prisma_migrations WHERE migration_name LIKE '999%'");
});

test("a current database is left alone", async () => {
  expect(await migrate(url())).toEqual([]);
});

test("processes that start together apply each migration once", async () => {
  const migrations = plus(
    // Slow enough for the others to arrive while it runs.
    next("CREATE TABLE added AS SELECT count(*)::int AS n FROM generate_series(1, 500000)"),
    next("UPDATE added SET n = n + 1", "9999_after"),
  );
  const applied = await Promise.all([1, 2, 3, 4].map(() => migrate(url(), migrations)));
  expect(applied.flat().sort()).toEqual(["9998_next", "9999_after"]);
  expect((await pool().query("SELECT n FROM added")).rows).toEqual([{ n: 500001 }]);
});

test("an older Icebox refuses a newer database", async () => {
  await migrate(url(), plus(next("CREATE TABLE added ()")));
  await expect(migrate(url())).rejects.toThrow(/newer than this Icebox.*9998_next/);
});

test("a migration that was edited after it ran is refused", async () => {
  await migrate(url(), plus(next("CREATE TABLE added ()")));
  await expect(migrate(url(), plus({ ...next(""), checksum: "2" }))).rejects.toThrow("9998_next has changed");
});

test("a migration that fails leaves nothing, and can run again", async () => {
  await expect(migrate(url(), plus(next("CREATE TABLE added (); SELECT 1 / 0")))).rejects.toThrow(
    "Migration 9998_next failed and was rolled back: division by zero.",
  );
  expect(await migrate(url(), plus(next("CREATE TABLE added ()")))).toEqual(["9998_next"]);
});

test("PostgreSQL 14 is refused and 15 is not", () => {
  expect(() => checkServer({ version: 140012, encoding: "UTF8" })).toThrow("PostgreSQL 14. Icebox needs 15 or later");
  expect(() => checkServer({ version: 150000, encoding: "UTF8" })).not.toThrow();
});

test.runIf(TEST_SERVER_URL)("processes that start together on an empty PostgreSQL migrate it once", async () => {
  const database = await createPostgresDatabase(TEST_SERVER_URL as string);
  onTestFinished(database.remove);
  const applied = await Promise.all([1, 2, 3, 4].map(() => migrate(database.url)));
  expect(applied.flat().sort()).toEqual(readMigrations().map(({ name }) => name));
});

test.runIf(TEST_SERVER_URL)("a PostgreSQL database that is not UTF-8 is refused", async () => {
  const database = await createPostgresDatabase(TEST_SERVER_URL as string, "LATIN1");
  onTestFinished(database.remove);
  await expect(migrate(database.url)).rejects.toThrow("in the LATIN1 encoding. Icebox needs UTF-8");
});
