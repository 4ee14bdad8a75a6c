import { stat } from "node:fs/promises";
import { backUp } from "@/lib/backup/back-up";
import { restore } from "@/lib/backup/restore";
import { settings } from "@/lib/settings";
import { formatSize } from "@/lib/text/format-size";
import { interruptibly } from "./interruptibly";

export async function backupCommand(file: string): Promise<void> {
  await interruptibly("backup", (signal) => backUp(settings(), file, signal));
  console.log(`Wrote ${file} (${formatSize((await stat(file)).size)}).`);
}

export async function restoreCommand(file: string): Promise<void> {
  const { createdAt } = await restore(settings(), file);
  console.log(`Restored the tracker as it was at ${createdAt}.`);
}
