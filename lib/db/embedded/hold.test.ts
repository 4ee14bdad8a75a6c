import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { makeDataFolder } from "../../testing/data-folder";
import { makeTemporaryFolder, removeFolder } from "../../testing/temporary-folder";
import { connect } from "../connect";
import { claimDataFolder, takeLock } from "./data-folder";
import { holdEmbeddedDatabase } from "./hold";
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

async function query(url: string, sql: string) {
  const client = await connect(url);
  return (await client.query(sql).finally(() => client.end())).rows;
}

/** Another process, in a group of its own, that holds the database until it is killed. */
function spawnHolder(dataDir: string) {
  const script = `
    const { holdEmbeddedDatabase } = await import(${JSON.stringify(new URL("./hold.ts", import.meta.url))});
    console.log((await holdEmbeddedDatabase(process.argv[1])).url);`;
  const child = spawn(process.execPath, ["--import=tsx", "--input-type=module", "-e", script, dataDir], {
    detached: true,
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  return { pid: child.pid as number, url: once(child.stdout, "data").then(([line]) => String(line).trim()) };
}

function isAtRest(dataDir: string) {
  const lock = takeLock(path.join(dataDir, RUN_DIR, DATABASE_LOCK));
  if (lock !== undefined) fs.closeSync(lock);
  return lock !== undefined;
}

test("holders that start together share one database, which stops with the last of them", async () => {
  const dataDir = await makeDataFolder(temporaryFolder());
  const [first, ...others] = await Promise.all([hold(dataDir), hold(dataDir), hold(dataDir)]);
  expect(others.map((other) => other.pid())).toEqual([first.pid(), first.pid()]);

  await first.release();
  expect(await query(others[0].url, "SELECT 1 AS n")).toEqual([{ n: 1 }]);
  expect(isAtRest(dataDir)).toBe(false);

  await Promise.all(others.map((other) => other.release()));
  await expect.poll(() => isAtRest(dataDir)).toBe(true);
  // Postgres removes this file only when it shuts down in order.
  expect(fs.existsSync(path.join(dataDir, DATABASE_DIR, "postmaster.pid"))).toBe(false);
});

test("a holder that arrives during a shutdown gets a database of its own", async () => {
  const dataDir = await makeDataFolder(temporaryFolder());
  const [, next] = await Promise.all([(await hold(dataDir)).release(), hold(dataDir)]);
  expect(await query(next.url, "SELECT 1 AS n")).toEqual([{ n: 1 }]);
});

test("a killed holder leaves no database running, and loses nothing", async () => {
  const dataDir = await makeDataFolder(temporaryFolder());
  const holder = spawnHolder(dataDir);
  await query(await holder.url, "CREATE TABLE t AS SELECT 1 AS n");
  process.kill(holder.pid, "SIGKILL");
  await expect.poll(() => isAtRest(dataDir), PATIENTLY).toBe(true);
  expect(await query((await hold(dataDir)).url, "SELECT n FROM t")).toEqual([{ n: 1 }]);
});

test("a holder killed during the first start leaves no database running", async () => {
  const dataDir = temporaryFolder();
  const holder = spawnHolder(dataDir);
  await expect.poll(() => fs.existsSync(path.join(dataDir, `${DATABASE_DIR}.new`)), PATIENTLY).toBe(true);
  process.kill(holder.pid, "SIGKILL");
  await expect.poll(() => isAtRest(dataDir), PATIENTLY).toBe(true);
});

test("signals meant for the holders leave the database running", async () => {
  const dataDir = await makeDataFolder(temporaryFolder());
  const starter = spawnHolder(dataDir);
  await starter.url;
  const database = await hold(dataDir);
  const pid = database.pid();
  process.kill(-starter.pid, "SIGKILL");
  process.kill(pid, "SIGTERM");
  expect(await query(database.url, "SELECT 1 AS n")).toEqual([{ n: 1 }]);
  expect(database.pid()).toBe(pid);
});

test("a database killed under writes comes back by itself with every acknowledged row", async () => {
  const logged = vi.spyOn(console, "error").mockImplementation(() => {});
  onTestFinished(() => logged.mockRestore());
  const database = await hold(await makeDataFolder(temporaryFolder()));
  await query(database.url, "CREATE TABLE t (n int PRIMARY KEY)");
  const acknowledged: number[] = [];
  let next = 0;

  for (let round = 1; round <= 3; round++) {
    const pid = database.pid();
    const writers = [1, 2, 3, 4].map(async () => {
      const client = await connect(database.url);
      for (;;) {
        const n = next++;
        await client.query("INSERT INTO t VALUES ($1)", [n]);
        if (acknowledged.push(n) === round * 100) process.kill(pid, "SIGKILL");
      }
    });
    await Promise.allSettled(writers);
    await expect.poll(database.pid, PATIENTLY).not.toBe(pid);
  }

  const stored = (await query(database.url, "SELECT n FROM t")).map((row) => row.n);
  expect(stored).toEqual(expect.arrayContaining(acknowledged));
  expect(logged).toHaveBeenCalledWith(expect.stringContaining("stopped unexpectedly"));
});

test("checkpoints, vacuum and statistics happen unasked", async () => {
  const { url } = await hold(await makeDataFolder(temporaryFolder()));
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

test("a query that is nested too deeply fails alone", async () => {
  const { url } = await hold(await makeDataFolder(temporaryFolder()));
  for (const value of [`${"1 + ".repeat(50_000)}1`, `'${"a & ".repeat(100_000)}a'::tsquery`]) {
    await expect(query(url, `SELECT ${value}`)).rejects.toThrow("stack depth limit exceeded");
  }
});

test("only the owner reaches the socket and the data, even in a folder that was open to all", async () => {
  const dataDir = await makeDataFolder(temporaryFolder());
  fs.mkdirSync(path.join(dataDir, RUN_DIR));
  for (const dir of [".", RUN_DIR, DATABASE_DIR]) fs.chmodSync(path.join(dataDir, dir), 0o777);
  await hold(dataDir);
  const files = [RUN_DIR, DATABASE_DIR, `${RUN_DIR}/${QUERY_SOCKET}`, `${RUN_DIR}/${LOG_FILE}`];
  expect(files.filter((file) => fs.statSync(path.join(dataDir, file)).mode & 0o077)).toEqual([]);
});

test("the log holds no text from a failed query", async () => {
  const dataDir = await makeDataFolder(temporaryFolder());
  const { url } = await hold(dataDir);
  await expect(query(url, "SELECT 'gfx-unreleased'::int")).rejects.toThrow("gfx-unreleased");
  expect(fs.readFileSync(path.join(dataDir, RUN_DIR, LOG_FILE), "utf8")).not.toContain("gfx-unreleased");
});

test.each([
  ["odd characters", "my bugs 100% é&#?"],
  ["more length than a socket address", "long ".repeat(40)],
])("the folder's path may have %s", async (_, name) => {
  const { url } = await hold(await makeDataFolder(path.join(temporaryFolder(), name)));
  expect(await query(url, "SELECT 1 AS n")).toEqual([{ n: 1 }]);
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
