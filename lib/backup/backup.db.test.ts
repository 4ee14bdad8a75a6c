import { createHash, randomBytes } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { gunzipSync, gzipSync } from "node:zlib";
import { afterAll, beforeAll, expect, test } from "vitest";
import { addComment } from "@/lib/comments/add-comment";
import { connect } from "@/lib/db/connect";
import { holdEmbeddedDatabase } from "@/lib/db/embedded/hold";
import { readMigrations } from "@/lib/db/migrate";
import { updateIssue } from "@/lib/issues/update-issue";
import { MEBIBYTE } from "@/lib/limits";
import { crashLog } from "@/lib/testing/crash-log";
import { makeDataFolder } from "@/lib/testing/data-folder";
import { createTestDatabase } from "@/lib/testing/database";
import { query } from "@/lib/testing/query";
import { seedFile, seedIssue, seedPerson, useTestTracker } from "@/lib/testing/seed";
import { makeTemporaryFolder, removeFolder } from "@/lib/testing/temporary-folder";
import { backUp } from "./back-up";
import { restore } from "./restore";

useTestTracker();
const folder = makeTemporaryFolder();
const inFolder = (name: string) => path.join(folder, name);
const source = () => ({ databaseUrl: process.env.DATABASE_URL, dataDir: "" });
const FILE = inFolder("tracker.backup");
const BYTES = randomBytes(MEBIBYTE + 1000);
const COUNT_A_REQUEST = "INSERT INTO rate_limits (key) VALUES ('a visitor')";
const removals: (() => Promise<void>)[] = [];

const compact = (value: unknown) => (Buffer.isBuffer(value) ? value.toString("base64") : value);

/** Read by other means than the backup's own. */
async function contentsOf(url: string) {
  const contents: Record<string, unknown> = {};
  const client = await connect(url);
  const rows = async (sql: string) =>
    (await client.query(sql)).rows.map((row) => JSON.stringify(Object.values(row).map(compact))).sort();
  const tables = await client.query(
    "SELECT tablename FROM pg_tables WHERE schemaname = 'public' AND tablename !~ '^_|^rate_limits$'",
  );
  for (const { tablename } of tables.rows) {
    const hashes = (await rows(`SELECT * FROM ${tablename}`)).map((row) => createHash("md5").update(row).digest("hex"));
    contents[tablename] = hashes;
  }
  contents.jobs = await rows("SELECT name, data FROM pgboss.job WHERE state = 'created'");
  contents.indexes = await rows("SELECT indexname FROM pg_indexes WHERE schemaname = 'public'");
  contents.keys = await rows(
    "SELECT conname FROM pg_constraint WHERE contype = 'f' AND connamespace = 'public'::regnamespace",
  );
  await client.end();
  return contents;
}

beforeAll(async () => {
  const ada = await seedPerson("admin");
  const first = await seedIssue(ada, { body: `${crashLog()}\r\n\u2028 \\N "é😀" \t{a,b}`, labels: ["NULL"] });
  const second = await seedIssue(ada, { body: crashLog(), confidential: true });
  await updateIssue(ada, first, { duplicateOf: second });
  await addComment(ada, second, { body: "Works on gfx90a with ROCm 6.2." });
  await seedFile(ada, second, BYTES, { name: "kernel.bin", private: true });
  await query(process.env.DATABASE_URL as string, COUNT_A_REQUEST);
  await backUp(source(), FILE);
});

afterAll(async () => {
  for (const remove of removals) await remove();
  removeFolder(folder);
});

test("the file is its owner's alone, and nothing else is left", () => {
  expect([statSync(FILE).mode & 0o777, readdirSync(folder)]).toEqual([0o600, ["tracker.backup"]]);
});

test("to the embedded database and back, written to meanwhile, keeps every row, job and attachment", async () => {
  const original = await contentsOf(source().databaseUrl as string);
  expect([original.issues, original.chunks, original.jobs]).toMatchObject([
    { length: 2 },
    { length: 2 },
    { length: 1 },
  ]);
  const embedded = { dataDir: await makeDataFolder(inFolder("embedded")) };
  const { url, release } = await holdEmbeddedDatabase(embedded.dataDir);
  removals.push(release);
  await query(url, COUNT_A_REQUEST);
  await restore(embedded, FILE);
  expect(await query(url, "SELECT FROM rate_limits")).toEqual([]);
  expect(await contentsOf(url)).toEqual(original);

  // Each write adds to two tables at once, so a backup of one moment holds as many of each.
  const write = `WITH m AS (INSERT INTO milestones (name, key) VALUES ('busy', gen_random_uuid()) RETURNING key)
    INSERT INTO labels (name, key, color) SELECT 'busy', key, '' FROM m`;
  await query(url, write);
  let isDone = false;
  const backingUp = backUp(embedded, inFolder("second.backup")).finally(() => {
    isDone = true;
  });
  while (!isDone) await Promise.all([query(url, write), delay(50)]);
  await backingUp;
  expect(readdirSync(embedded.dataDir).sort()).toEqual(["database", "run"]);

  const third = await createTestDatabase();
  removals.push(third.remove);
  const target = { databaseUrl: third.url, dataDir: "" };
  await restore(target, inFolder("second.backup"));
  const removed = (table: string) =>
    query(target.databaseUrl, `DELETE FROM ${table} WHERE name = 'busy' RETURNING key`);
  await query(target.databaseUrl, write);
  const [labels, milestones] = [await removed("labels"), await removed("milestones")];
  expect(labels.length).toBeGreaterThan(1);
  expect(new Set(labels)).toEqual(new Set(milestones));
  expect(await contentsOf(target.databaseUrl)).toEqual(original);
  const [file] = await query(
    target.databaseUrl,
    `SELECT encode(sha256(string_agg(bytes, '' ORDER BY position)), 'hex') AS hash
     FROM attachment_parts JOIN chunks ON hash = chunk_hash`,
  );
  expect(file.hash).toBe(createHash("sha256").update(BYTES).digest("hex"));
}, 240_000);

test("a newer backup is refused", async () => {
  await expect(restore(source(), FILE, readMigrations().slice(0, -1))).rejects.toThrow("Upgrade Icebox");
});

test("a database with data is refused and kept", async () => {
  const before = await contentsOf(source().databaseUrl as string);
  await expect(restore(source(), FILE)).rejects.toThrow("not empty");
  expect(await contentsOf(source().databaseUrl as string)).toEqual(before);
});

test.each<[string, (bytes: Buffer) => Buffer]>([
  ["empty", () => Buffer.alloc(0)],
  ["cut", (bytes) => bytes.subarray(0, -1)],
  ["overwritten in part", (bytes) => bytes.fill(0, 9000, 9010)],
  ["edited", (bytes) => gzipSync(gunzipSync(bytes).toString().replace("Something", "Anything"), { level: 0 })],
  ["without its last line", (bytes) => gzipSync(gunzipSync(bytes).subarray(0, -78), { level: 0 })],
  ["something else", () => gzipSync('{"title": "x"}\n')],
])("a file that is %s changes nothing", async (_, damage) => {
  writeFileSync(inFolder("damaged"), damage(readFileSync(FILE)));
  await expect(restore({ dataDir: inFolder("untouched") }, inFolder("damaged"))).rejects.toThrow("is damaged");
  expect(existsSync(inFolder("untouched"))).toBe(false);
});

test("a backup that fails keeps the earlier file of that name", async () => {
  const before = readFileSync(FILE);
  await expect(backUp({ dataDir: inFolder("mistyped") }, FILE)).rejects.toThrow("There is no tracker");
  await expect(backUp(source(), FILE, AbortSignal.abort())).rejects.toThrow("aborted");
  await expect(backUp(source(), inFolder("missing/file"))).rejects.toThrow("no such file or folder");
  expect(readFileSync(FILE).equals(before)).toBe(true);
  expect(readdirSync(folder).filter((name) => name.endsWith(".partial"))).toEqual([]);
});
