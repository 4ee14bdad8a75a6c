import { afterAll, beforeAll } from "vitest";
import { disconnect } from "../db/client";
import { holdEmbeddedDatabase } from "../db/embedded/hold";
import { migrate } from "../db/migrate";
import { makeDataFolder } from "./data-folder";
import { createPostgresDatabase, TEST_SERVER_URL, type TestDatabase } from "./postgres";
import { removeFolder } from "./temporary-folder";

/** Gives the calling test file a fresh, migrated database behind `db()`. */
export function useTestDatabase(): void {
  let database: TestDatabase | undefined;

  beforeAll(async () => {
    database = await createTestDatabase();
    await migrate(database.url);
    process.env.DATABASE_URL = database.url;
  });

  afterAll(async () => {
    await disconnect();
    await database?.remove();
  });
}

/** On PostgreSQL if the tests have one. */
export function createTestDatabase(): Promise<TestDatabase> {
  return TEST_SERVER_URL ? createPostgresDatabase(TEST_SERVER_URL) : createEmbeddedDatabase();
}

async function createEmbeddedDatabase(): Promise<TestDatabase> {
  const dataDir = await makeDataFolder();
  const { url, release } = await holdEmbeddedDatabase(dataDir);
  return { url, remove: () => release().then(() => removeFolder(dataDir)) };
}
