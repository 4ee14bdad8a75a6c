import type pg from "pg";
import type PgBoss from "pg-boss";
import { withClient } from "@/lib/db/connect";
import { claimDataFolder } from "@/lib/db/embedded/data-folder";
import { applyMigration, LOCK_KEY, type Migration, readMigrations, requireFitServer } from "@/lib/db/migrate";
import { reachDatabase, type Storage } from "@/lib/db/reach-database";
import { Refusal } from "@/lib/errors";
import { startQueue } from "@/lib/jobs/open-queue";
import { dropKeysAndIndexes, listTables, type Table } from "./catalog";
import { clearUnused, requireUnused } from "./clear-unused";
import type { Entry, Header } from "./format";
import { readBackupFile } from "./read-backup-file";

/** The migrations that the backup's schema had, in their order. */
function migrationsOf(header: Header, migrations: Migration[]): Migration[] {
  for (const { name, checksum } of header.migrations) {
    const known = migrations.find((migration) => migration.name === name);
    if (!known) {
      throw new Refusal(
        "conflict",
        `The backup is newer than this Icebox, which lacks its migration ${name}. Upgrade Icebox.`,
      );
    }
    if (known.checksum !== checksum)
      throw new Refusal("conflict", `The backup was made with another migration ${name}.`);
  }
  return migrations.filter(({ name }) => header.migrations.some((made) => made.name === name));
}

/** Only names from the catalog reach the SQL, never those from the file. */
async function insertRows(client: pg.Client, tables: Table[], entry: Extract<Entry, { type: "rows" }>): Promise<void> {
  const table = tables.find(({ name }) => name === entry.table);
  if (table?.columns.map(({ name }) => name).join() !== entry.columns.join()) {
    throw new Refusal("conflict", `The backup's table ${entry.table} is not as Icebox makes it. Nothing was changed.`);
  }
  await client.query(
    `INSERT INTO ${table.name} (${table.columns.map(({ name }) => name).join()}) OVERRIDING SYSTEM VALUE
     SELECT ${table.columns.map(({ type }, index) => `(r ->> ${index})::${type}`).join()}
     FROM jsonb_array_elements($1::jsonb) r`,
    [JSON.stringify(entry.rows)],
  );
}

async function loadEntries(client: pg.Client, boss: PgBoss, file: string): Promise<void> {
  const tables = await listTables(client);
  // A migration may have written rows, which the backup holds too.
  if (tables.length > 0) await client.query(`TRUNCATE ${tables.map(({ name }) => name).join()}`);
  const remaking = await dropKeysAndIndexes(client);
  await readBackupFile(file, async (entry) => {
    if (entry.type === "rows") await insertRows(client, tables, entry);
    else if (entry.type === "sequence")
      await client.query("SELECT setval($1::regclass, $2)", [entry.name, entry.value]);
    else await boss.insert(entry.jobs);
  });
  for (const statement of remaking) await client.query(statement);
  for (const { name } of tables) await client.query(`ANALYZE ${name}`);
}

async function load(client: pg.Client, file: string, had: Migration[], migrations: Migration[]): Promise<void> {
  await requireFitServer(client);
  // Before the queue makes its tables, which it cannot do inside the transaction.
  await requireUnused(client, migrations);
  const boss = await startQueue((text, values) => client.query(text, values), false);
  try {
    await client.query(`BEGIN; SET LOCAL statement_timeout = 0; SELECT pg_advisory_xact_lock(${LOCK_KEY})`);
    await clearUnused(client, migrations);
    for (const migration of had) await applyMigration(client, migration);
    await loadEntries(client, boss, file);
    for (const migration of migrations) if (!had.includes(migration)) await applyMigration(client, migration);
    await client.query("COMMIT");
  } finally {
    await boss.stop({ graceful: false });
  }
}

/** Loads a backup in one transaction, at the schema that it had, and migrates it from there. */
export async function restore(
  storage: Storage,
  file: string,
  migrations: Migration[] = readMigrations(),
): Promise<Header> {
  // The whole file is checked first, so that a damaged one does not even make a data folder.
  const header = await readBackupFile(file);
  const had = migrationsOf(header, migrations);
  if (!storage.databaseUrl) claimDataFolder(storage.dataDir);
  const { url, release } = await reachDatabase(storage);
  try {
    await withClient(url, (client) => load(client, file, had, migrations));
  } finally {
    await release();
  }
  return header;
}
