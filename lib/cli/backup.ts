import { stat } from "node:fs/promises";
import { backUp } from "@/lib/backup/back-up";
import { restore } from "@/lib/backup/restore";
import { Refusal } from "@/lib/errors";
import { settings } from "@/lib/settings";
import { formatSize } from "@/lib/text/format-size";

export async function backupCommand(file: string): Promise<void> {
  // Stopping by itself lets it remove what it has half written.
  const interruption = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => interruption.abort());
  await backUp(settings(), file, interruption.signal).catch((error: unknown) => {
    throw interruption.signal.aborted ? new Refusal("unavailable", "Interrupted. No backup was written.") : error;
  });
  console.log(`Wrote ${file} (${formatSize((await stat(file)).size)}).`);
}

export async function restoreCommand(file: string): Promise<void> {
  const { createdAt } = await restore(settings(), file);
  console.log(`Restored the tracker as it was at ${createdAt}.`);
}
