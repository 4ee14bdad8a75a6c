import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync } from "node:fs";
import path from "node:path";
import { holdEmbeddedDatabase } from "../db/embedded/hold";
import { DATABASE_DIR } from "../db/embedded/layout";
import { migrate, readMigrations } from "../db/migrate";
import { packageRoot } from "../package-root";
import { makeTemporaryFolder, removeFolder } from "./temporary-folder";

const CACHE_DIR = path.join(packageRoot(), "node_modules/.cache/icebox-test-databases");

/** A new data folder with a migrated, empty database. Copying one is several times faster than making it. */
export async function makeDataFolder(dataDir: string = makeTemporaryFolder()): Promise<string> {
  cpSync(await template(), path.join(dataDir, DATABASE_DIR), { recursive: true });
  return dataDir;
}

async function template(): Promise<string> {
  const pglite = readFileSync(path.join(packageRoot(), "node_modules/@electric-sql/pglite/package.json"));
  const key = createHash("sha256").update(pglite).update(JSON.stringify(readMigrations())).digest("hex");
  const dir = path.join(CACHE_DIR, key);
  if (existsSync(dir)) return dir;

  mkdirSync(CACHE_DIR, { recursive: true });
  const scratch = mkdtempSync(path.join(CACHE_DIR, "new-"));
  try {
    const database = await holdEmbeddedDatabase(scratch);
    await migrate(database.url).finally(database.release);
    // Another test file may have got there first.
    if (!existsSync(dir)) renameSync(path.join(scratch, DATABASE_DIR), dir);
  } finally {
    removeFolder(scratch);
  }
  return dir;
}
