import { initialiseTracker } from "@/lib/accounts/tracker";
import { openDatabase } from "@/lib/db/open-database";
import { requireTracker } from "@/lib/db/require-tracker";
import { settings } from "@/lib/settings";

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

/** For a command that has nothing to do in a new tracker. */
export async function withExistingTracker(command: () => Promise<void>): Promise<void> {
  await requireTracker(settings());
  await withTracker(command);
}
