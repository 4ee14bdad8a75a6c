import { mkdtemp, rm } from "node:fs/promises";
import path from "node:path";
import { holdEmbeddedDatabase } from "@/lib/db/embedded/hold";
import type { Storage } from "@/lib/db/reach-database";
import { requireTracker } from "@/lib/db/require-tracker";
import { copyEmbedded } from "./copy-embedded";
import { dumpDatabase } from "./dump-database";
import type { Entry, Header } from "./format";
import { writeBackupFile } from "./write-backup-file";

async function* dumpEmbedded(dataDir: string): AsyncGenerator<Header | Entry> {
  await requireTracker({ dataDir });
  const copyDir = await mkdtemp(path.join(dataDir, "backup-"));
  try {
    await copyEmbedded(dataDir, copyDir);
    const { url, release } = await holdEmbeddedDatabase(copyDir);
    try {
      yield* dumpDatabase(url);
    } finally {
      await release();
    }
  } finally {
    await rm(copyDir, { recursive: true, force: true });
  }
}

export async function backUp({ databaseUrl, dataDir }: Storage, file: string, signal?: AbortSignal): Promise<void> {
  const records = databaseUrl ? dumpDatabase(databaseUrl) : dumpEmbedded(dataDir);
  try {
    await writeBackupFile(file, records, signal);
  } finally {
    // A failed pipeline does not wait for its source to clean up.
    await records.return(undefined);
  }
}
