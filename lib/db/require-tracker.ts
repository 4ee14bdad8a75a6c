import { existsSync } from "node:fs";
import path from "node:path";
import { Refusal } from "../errors";
import { withClient } from "./connect";
import { DATABASE_DIR } from "./embedded/layout";
import { readHistory } from "./migrate";
import type { Storage } from "./reach-database";

/** Opening a database makes a tracker where there is none, which would hide a wrong folder or setting. */
export async function requireTracker({ databaseUrl, dataDir }: Storage): Promise<void> {
  if (databaseUrl) {
    if ((await withClient(databaseUrl, readHistory)).length === 0)
      throw new Refusal("not-found", "There is no tracker in the database that DATABASE_URL names.");
  } else if (!existsSync(path.join(dataDir, DATABASE_DIR))) {
    throw new Refusal("not-found", `There is no tracker in ${dataDir}. Set ICEBOX_DATA or DATABASE_URL.`);
  }
}
