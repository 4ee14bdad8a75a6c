import type pg from "pg";
import { type Migration, readHistory } from "@/lib/db/migrate";
import { Refusal } from "@/lib/errors";
import { listTables, type Table } from "./catalog";

/** What a first start fills by itself, before anyone has an account. */
const STARTER_TABLES = ["tracker", "labels", "routing_rules", "account_links", "workers"];

/** Refuses a database that holds anything but an Icebox that nobody has used. Returns that one's tables. */
export async function requireUnused(client: pg.Client, migrations: Migration[]): Promise<Table[]> {
  const [history, tables] = [await readHistory(client), await listTables(client)];
  const applied = migrations.filter(({ name }) => history.some((row) => row.name === name));
  const refuse = (reason: string): Refusal =>
    new Refusal("conflict", `The database is not empty: ${reason}. Restore into a new one. Nothing was changed.`);
  if (applied.length < history.length) throw refuse("it belongs to another program or a newer Icebox");
  for (const { name, isTransient } of tables) {
    const isOurs = applied.some(({ sql }) => sql.includes(`"${name.replaceAll('"', "")}"`));
    if (!isOurs) throw refuse(`the table ${name} is not Icebox's`);
    if (isTransient || STARTER_TABLES.includes(name)) continue;
    if ((await client.query(`SELECT FROM ${name} LIMIT 1`)).rowCount) throw refuse(`the table ${name} has data`);
  }
  return tables;
}

/** Drops the schema of an unused tracker, which may be newer than the backup's. It needs a transaction. */
export async function clearUnused(client: pg.Client, migrations: Migration[]): Promise<void> {
  const names = (await listTables(client)).map(({ name }) => name);
  if (names.length > 0) await client.query(`LOCK ${names.join()}`);
  await requireUnused(client, migrations);
  await client.query(`DROP TABLE IF EXISTS ${[...names, "_prisma_migrations"].join()}`);
  const enums = await client.query<{ name: string }>(
    "SELECT oid::regtype::text AS name FROM pg_type WHERE typnamespace = current_schema()::regnamespace AND typtype = 'e'",
  );
  for (const { name } of enums.rows) await client.query(`DROP TYPE ${name}`);
}
