import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { makeDataFolder } from "../../testing/data-folder";
import { makeTemporaryFolder, removeFolder } from "../../testing/temporary-folder";
import { DATABASE_DIR } from "./layout";
import { openPGlite } from "./open-pglite";

let dataDir: string;
let dir: string;

beforeEach(() => {
  dataDir = makeTemporaryFolder();
  dir = path.join(dataDir, DATABASE_DIR);
});

afterEach(() => {
  vi.restoreAllMocks();
  removeFolder(dataDir);
});

/** Watches the real call: killing a process cannot show it, since the kernel keeps what was written. */
function watchSyncs() {
  const inodes = new Set<number>();
  const fsync = fs.fsyncSync;
  vi.spyOn(fs, "fsyncSync").mockImplementation((fd) => {
    fsync(fd);
    inodes.add(fs.fstatSync(fd).ino);
  });
  return { has: (...file: string[]) => inodes.has(fs.statSync(path.join(dir, ...file)).ino) };
}

test("a commit syncs the log, and a checkpoint syncs tables and folders", async () => {
  await makeDataFolder(dataDir);
  const pglite = await openPGlite(dir);
  const value = async (sql: string) => (await pglite.query<string[]>(sql, [], { rowMode: "array" })).rows[0][0];
  await pglite.exec("CREATE TABLE t (n int)");

  const synced = watchSyncs();
  await pglite.exec("INSERT INTO t VALUES (1)");
  expect(synced.has("pg_wal", await value("SELECT pg_walfile_name(pg_current_wal_lsn())"))).toBe(true);

  await pglite.exec("CHECKPOINT");
  expect(synced.has(await value("SELECT pg_relation_filepath('t')"))).toBe(true);
  expect(synced.has("pg_xact")).toBe(true);
  await pglite.close();
});

test("a commit that cannot be synced ends the process unacknowledged", async () => {
  await makeDataFolder(dataDir);
  const script = `
    import fs from "node:fs";
    const { openPGlite } = await import(${JSON.stringify(new URL("./open-pglite.ts", import.meta.url))});
    const pglite = await openPGlite(process.argv[1]);
    fs.fsyncSync = () => { throw Object.assign(new Error(), { code: "ENOSPC" }); };
    await pglite.exec("CREATE TABLE t ()");
    console.log("acknowledged");`;
  const args = ["--import=tsx", "--input-type=module", "-e", script, dir];
  const result = spawnSync(process.execPath, args, { encoding: "utf8", timeout: 30_000, killSignal: "SIGKILL" });
  expect(result).toMatchObject({ status: 1, stdout: "", stderr: expect.stringContaining("No space left on device") });
});

test("a first start that was cut short is done again, and all of it is synced", async () => {
  fs.mkdirSync(`${dir}.new`);
  fs.writeFileSync(`${dir}.new/PG_VERSION`, "half written");
  const synced = watchSyncs();
  const pglite = await openPGlite(dir);
  expect((await pglite.query("SELECT 1 AS n")).rows).toEqual([{ n: 1 }]);
  expect(["PG_VERSION", "base/1", "global/pg_filenode.map", ".", ".."].filter((file) => !synced.has(file))).toEqual([]);
  await pglite.close();
});
