import { constants, existsSync } from "node:fs";
import { copyFile, mkdir, readdir, rm, stat } from "node:fs/promises";
import path from "node:path";
import { withClient } from "@/lib/db/connect";
import { holdEmbeddedDatabase } from "@/lib/db/embedded/hold";
import { DATABASE_DIR } from "@/lib/db/embedded/layout";
import { TIME_SLACK_MS } from "@/lib/limits";

/** Makes `to` like `from`, trusting the copies of files that have not changed `since`. */
async function mirror(from: string, to: string, since: number, afterCopy?: () => Promise<unknown>): Promise<void> {
  await mkdir(to, { recursive: true, mode: 0o700 });
  const names = await readdir(from);
  for (const name of await readdir(to)) {
    if (!names.includes(name)) await rm(path.join(to, name), { recursive: true });
  }
  for (const name of names) {
    const [source, target] = [path.join(from, name), path.join(to, name)];
    try {
      const stats = await stat(source);
      if (stats.isDirectory()) await mirror(source, target, since, afterCopy);
      else if (stats.ctimeMs >= since || !existsSync(target)) {
        await copyFile(source, target, constants.COPYFILE_FICLONE);
        await afterCopy?.();
      }
    } catch (error) {
      // A running database deletes files.
      if ((error as NodeJS.ErrnoException).code !== "ENOENT" || existsSync(source)) throw error;
    }
  }
}

/**
 * Copies the embedded database into another data folder, since a long read of it would block everyone.
 * Most is copied while it runs. Only the files that changed meanwhile are copied again while it waits.
 */
export async function copyEmbedded(dataDir: string, copyDir: string): Promise<void> {
  const [from, to] = [path.join(dataDir, DATABASE_DIR), path.join(copyDir, DATABASE_DIR)];
  const { url, release } = await holdEmbeddedDatabase(dataDir);
  try {
    const start = Date.now() - TIME_SLACK_MS;
    await mirror(from, to, 0);
    await withClient(url, async (client) => {
      // An open transaction keeps all others out, so the files stand still. The copy recovers from its log.
      await client.query("BEGIN");
      // Asking keeps the turn from timing out, and fails if it was lost.
      await mirror(from, to, start, () => client.query("SELECT"));
      await client.query("COMMIT");
    });
  } finally {
    await release();
  }
}
