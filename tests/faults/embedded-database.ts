import { withClient } from "@/lib/db/connect";
import { type EmbeddedDatabase, holdEmbeddedDatabase } from "@/lib/db/embedded/hold";
import { makeDataFolder } from "@/lib/testing/data-folder";
import type { FaultyDatabase } from "./faulty-database";

/** An embedded database in this empty folder. The server starts it. */
export async function createEmbedded(folder: string): Promise<FaultyDatabase> {
  await makeDataFolder(folder);

  // Only for a moment: a holder restarts a database that dies, and that is for the server to prove.
  async function holding<Value>(use: (database: EmbeddedDatabase) => Promise<Value>): Promise<Value> {
    const database = await holdEmbeddedDatabase(folder);
    return use(database).finally(database.release);
  }

  return {
    env: { ICEBOX_DATA: folder },
    connected: (use) => holding(({ url }) => withClient(url, use)),
    pids: () => holding(async ({ pid }) => [pid()]),
    revive: async () => {},
    stop: async () => {},
  };
}
