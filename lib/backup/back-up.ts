import { existsSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import path from "node:path";
import { holdEmbeddedDatabase } from "@/lib/db/embedded/hold";
import { DATABASE_DIR } from "@/lib/db/embedded/layout";
import type { Storage } from "@/lib/db/reach-database";
import { Refusal } from "@/lib/errors";
import { copyEmbedded } from "./copy-embedded";
import { dumpDatabase } from "./dump-database";
import type { Entry, Header } from "./format";
import { writeBackupFile } from "./write-backup-file";

async function* dumpEmbedded(dataDir: string): AsyncGenerator<Header | Entry> {
  if (!existsSync(path.join(dataDir, DATABASE_DIR))) {
    throw new Refusal("not-found", `There is no tracker in ${dataDir}. Set ICEBOX_DATA or DATABASE_URL.`);
  }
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
