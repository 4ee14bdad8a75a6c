import { settings } from "../settings";
import { disconnect } from "./client";
import { migrate } from "./migrate";
import { reachDatabase } from "./reach-database";

export interface OpenDatabase {
  /** Closes the pool. The embedded database stops with the last process that uses it. */
  close(): Promise<void>;
}

/** Makes `db()` work: reaches or starts the database that the settings name, and migrates it. */
export async function openDatabase(): Promise<OpenDatabase> {
  const { url, release } = await reachDatabase(settings());
  try {
    await migrate(url);
  } catch (error) {
    await release();
    throw error;
  }
  process.env.DATABASE_URL = url;
  return {
    async close(): Promise<void> {
      await disconnect();
      await release();
    },
  };
}
