import { chmodSync, closeSync, mkdirSync, openSync } from "node:fs";
import path from "node:path";
import { tryLock } from "fs-native-extensions";
import { Refusal } from "../../errors";
import { RUN_DIR, SERVER_LOCK } from "./layout";

/** Makes the data folder if need be, and returns the private folder in it that holds locks and sockets. */
export function prepareRunDir(dataDir: string): string {
  if (process.platform === "win32") {
    throw new Refusal("unavailable", "The embedded database needs Unix sockets. Set DATABASE_URL, or use WSL.");
  }
  const runDir = path.join(dataDir, RUN_DIR);
  try {
    mkdirSync(runDir, { recursive: true, mode: 0o700 });
    // The sockets ask for no password, and a copied folder may have lost its mode.
    chmodSync(runDir, 0o700);
  } catch (error) {
    throw new Refusal("unavailable", `Cannot use ${dataDir} (ICEBOX_DATA): ${(error as Error).message}.`);
  }
  return runDir;
}

/**
 * Returns the descriptor that holds the lock, or undefined if another holds it. The kernel frees the
 * lock when its holder dies, so none is ever stale and no process id has to be trusted.
 */
export function takeLock(file: string): number | undefined {
  const fd = openSync(file, "a", 0o600);
  if (tryLock(fd)) return fd;
  closeSync(fd);
  return undefined;
}

/** Makes this process the data folder's only web server, for as long as it lives. */
export function claimDataFolder(dataDir: string): void {
  if (takeLock(path.join(prepareRunDir(dataDir), SERVER_LOCK)) !== undefined) return;
  throw new Refusal(
    "conflict",
    `Another Icebox server is already using ${dataDir}. Stop it, or set ICEBOX_DATA to another folder.`,
  );
}
