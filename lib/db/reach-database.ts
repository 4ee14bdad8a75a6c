import type { Settings } from "../settings";
import { holdEmbeddedDatabase } from "./embedded/hold";

export type Storage = Pick<Settings, "databaseUrl" | "dataDir">;

export interface ReachedDatabase {
  url: string;
  release(): Promise<void>;
}

/** The PostgreSQL that the settings name, or else the embedded database, which runs until it is released. */
export async function reachDatabase({ databaseUrl, dataDir }: Storage): Promise<ReachedDatabase> {
  return databaseUrl ? { url: databaseUrl, release: async () => {} } : holdEmbeddedDatabase(dataDir);
}
