import { initialiseTracker } from "@/lib/accounts/tracker";
import { openDatabase } from "@/lib/db/open-database";

/** Runs a command on the server's database, whether or not the server is running. */
export async function withTracker(command: () => Promise<void>): Promise<void> {
  const database = await openDatabase();
  try {
    await initialiseTracker();
    await command();
  } finally {
    await database.close();
  }
}
