import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { makeDataFolder } from "../../testing/data-folder";
import { query } from "../../testing/query";
import { makeTemporaryFolder, removeFolder } from "../../testing/temporary-folder";
import { claimDataFolder, takeLock } from "./data-folder";
import { type EmbeddedDatabase, holdEmbeddedDatabase } from "./hold";
import { DATABASE_DIR, DATABASE_LOCK, LOG_FILE, QUERY_SOCKET, RUN_DIR } from "./layout";

const PATIENTLY = { timeout: 30_000 };

function temporaryFolder() {
  const dir = makeTemporaryFolder();
  onTestFinished(() => removeFolder(dir));
  return dir;
}

async function hold(dataDir: string) {
  const database = await holdEmbeddedDatabase(dataDir);
  onTestFinished(database.release);
  return database;
}

/** Another process, in a group of its own, that holds the database until it is killed. */
function spawnHolder(dataDir: string, afterAsking = "") {
  const script = `
    const { holdEmbeddedDatabase } = await import(${JSON.stringify(new URL("./hold.ts", import.meta.url))});
    const holding = holdEmbeddedDatabase(process.argv[1]);
    ${afterAsking};
    console.log((await holding).url);`;
  const child = spawn(process.execPath, ["--import=tsx", "--input-type=module", "-e", script, dataDir], {
    detached: true,
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  return { pid: child.pid as number, holds: once(child.stdout, "data"), exited: once(child, "exit") };
}

function isAtRest(dataDir: string) {
  const lock = takeLock(path.join(dataDir, RUN_DIR, DATABASE_LOCK));
  if (lock !== undefined) fs.closeSync(lock);
  return lock !== undefined;
}

// Postgres removes this file only when it shuts down in order.
const wasShutDown = (dataDir: string) => !fs.existsSync(path.join(dataDir, DATABASE_DIR, "postmaster.pid"));

test("holders share one database, and one that arrives as it stops gets another", async () => {
  // Longer than a socket address may be.
  const dataDir = await makeDataFolder(path.join(temporaryFolder(), "long ".repeat(40)));
  const [first, ...others] = await Promise.all([hold(dataDir), hold(dataDir), hold(dataDir)]);
  expect(others.map((other) => other.pid())).toEqual([first.pid(), first.pid()]);

  await first.release();
  expect(await query(others[0].url, "SELECT 1 AS n")).toEqual([{ n: 1 }]);
  await others[0].release();
  expect(isAtRest(dataDir)).toBe(false);

  const [, next] = await Promise.all([others[1].release(), hold(dataDir)]);
  expect(await query(next.url, "SELECT 1 AS n")).toEqual([{ n: 1 }]);
  await next.release();
  await expect.poll(() => isAtRest(dataDir)).toBe(true);
  expect(wasShutDown(dataDir)).toBe(true);
});

test("the database outlives its starter and signals, but not its last holder", async () => {
  const dataDir = await makeDataFolder(temporaryFolder());
  const starter = spawnHolder(dataDir);
  await starter.holds;
  const [database, last] = [await hold(dataDir), spawnHolder(dataDir)];
  const pid = database.pid();
  process.kill(-starter.pid, "SIGKILL");
  process.kill(pid, "SIGTERM");
  await last.holds;
  expect(await query(database.url, "SELECT 1 AS n")).toEqual([{ n: 1 }]);
  expect(database.pid()).toBe(pid);

  await database.release();
  process.kill(last.pid, "SIGKILL");
  await expect.poll(() => isAtRest(dataDir), PATIENTLY).toBe(true);
  expect(wasShutDown(dataDir)).toBe(true);
});

test("a holder killed while the database starts leaves none running", async () => {
  const dataDir = await makeDataFolder(temporaryFolder());
  await spawnHolder(dataDir, 'process.kill(process.pid, "SIGKILL")').exited;
  expect(isAtRest(dataDir)).toBe(false);
  await expect.poll(() => isAtRest(dataDir), PATIENTLY).toBe(true);
});

describe("in a folder with odd characters that was open to all", () => {
  const parent = makeTemporaryFolder();
  const dataDir = path.join(parent, "100% é&#?");
  let database: EmbeddedDatabase;

  beforeAll(async () => {
    await makeDataFolder(dataDir);
    fs.mkdirSync(path.join(dataDir, RUN_DIR));
    for (const dir of [".", RUN_DIR, DATABASE_DIR]) fs.chmodSync(path.join(dataDir, dir), 0o777);
    database = await holdEmbeddedDatabase(dataDir);
  });

  afterAll(async () => {
    await database?.release();
    removeFolder(parent);
  });

  test("only the owner reaches the socket and the data", () => {
    const files = [RUN_DIR, DATABASE_DIR, `${RUN_DIR}/${QUERY_SOCKET}`, `${RUN_DIR}/${LOG_FILE}`];
    expect(files.filter((file) => fs.statSync(path.join(dataDir, file)).mode & 0o077)).toEqual([]);
  });

  test("the log holds no text from a failed query", async () => {
    await expect(query(database.url, "SELECT 'gfx-unreleased'::int")).rejects.toThrow("gfx-unreleased");
    expect(fs.readFileSync(path.join(dataDir, RUN_DIR, LOG_FILE), "utf8")).not.toContain("gfx-unreleased");
  });

  test("a query that is nested too deeply fails alone", async () => {
    const { url } = database;
    for (const value of [`${"1 + ".repeat(50_000)}1`, `'${"a & ".repeat(100_000)}a'::tsquery`]) {
      await expect(query(url, `SELECT ${value}`)).rejects.toThrow("stack depth limit exceeded");
    }
  });

  test("checkpoints, vacuum and statistics happen unasked", async () => {
    const { url } = database;
    const [{ start }] = await query(url, "SELECT pg_current_wal_lsn() AS start");
    await query(url, "CREATE TABLE t AS SELECT n, repeat('x', 1000) FROM generate_series(1, 40000) n");
    await query(url, "DELETE FROM t WHERE n > 10");
    const progress = `
    SELECT (SELECT redo_lsn > '${start}' FROM pg_control_checkpoint()) AS checkpointed,
           pg_relation_size('t') < 100000 AS vacuumed,
           EXISTS (SELECT FROM pg_stats WHERE tablename = 't') AS analysed`;
    await expect
      .poll(() => query(url, progress), { ...PATIENTLY, interval: 250 })
      .toEqual([{ checkpointed: true, vacuumed: true, analysed: true }]);
  });
});

test("a damaged database is reported, not replaced", async () => {
  const dataDir = await makeDataFolder(temporaryFolder());
  fs.rmSync(path.join(dataDir, DATABASE_DIR, "PG_VERSION"));
  await expect(holdEmbeddedDatabase(dataDir)).rejects.toThrow(/did not start.*has no PG_VERSION/s);
});

test("a data folder that cannot be made names its setting", async () => {
  const file = path.join(temporaryFolder(), "file");
  fs.writeFileSync(file, "");
  await expect(holdEmbeddedDatabase(file)).rejects.toThrow("(ICEBOX_DATA)");
});

test("a folder has one server", () => {
  const dataDir = temporaryFolder();
  claimDataFolder(dataDir);
  expect(() => claimDataFolder(dataDir)).toThrow(`Another Icebox server is already using ${dataDir}.`);
});
