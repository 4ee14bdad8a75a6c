import { createHash, randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import pg from "pg";
import { Refusal } from "../errors";
import { packageRoot } from "../package-root";
import { withClient } from "./connect";

export interface Migration {
  name: string;
  sql: string;
  checksum: string;
}

export const MIGRATIONS_DIR: string = path.join(packageRoot(), "prisma", "migrations");

const OLDEST_POSTGRES = 15;
// The lock and the table are Prisma's, so that `prisma migrate` and Icebox accept each other's work.
export const LOCK_KEY = 72707369;
const CREATE_HISTORY = `
  CREATE TABLE IF NOT EXISTS _prisma_migrations (
    id varchar(36) PRIMARY KEY,
    checksum varchar(64) NOT NULL,
    finished_at timestamptz,
    migration_name varchar(255) NOT NULL,
    logs text,
    rolled_back_at timestamptz,
    started_at timestamptz NOT NULL DEFAULT now(),
    applied_steps_count integer NOT NULL DEFAULT 0
  )`;

export function readMigrations(): Migration[] {
  const folders = readdirSync(MIGRATIONS_DIR, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  const names = folders.map((folder) => folder.name).sort();
  return names.map((name) => {
    // Git may check a file out with CRLF, which must not change its checksum.
    const sql = readFileSync(path.join(MIGRATIONS_DIR, name, "migration.sql"), "utf8").replaceAll("\r\n", "\n");
    return { name, sql, checksum: createHash("sha256").update(sql).digest("hex") };
  });
}

/** Brings the database up to date, and returns the names of the migrations that this call applied. */
export function migrate(url: string, migrations: Migration[] = readMigrations()): Promise<string[]> {
  return withClient(url, async (client) => {
    await requireFitServer(client);
    const applied: string[] = [];
    while (await findNext(client, migrations)) {
      // A transaction's lock, not a session's: on the embedded database all clients share one session.
      await client.query(`BEGIN ISOLATION LEVEL READ COMMITTED; SELECT pg_advisory_xact_lock(${LOCK_KEY})`);
      // Another process may have applied it while this one waited for the lock.
      const next = await findNext(client, migrations);
      if (next) {
        await applyMigration(client, next);
        applied.push(next.name);
      }
      await client.query("COMMIT");
    }
    return applied;
  });
}

export async function requireFitServer(client: pg.Client): Promise<void> {
  const { rows } = await client.query<Server>(
    "SELECT current_setting('server_version_num')::int AS version, current_setting('server_encoding') AS encoding",
  );
  rows.forEach(checkServer);
}

interface Server {
  /** As in server_version_num: 150004 is 15.4. */
  version: number;
  encoding: string;
}

export function checkServer({ version, encoding }: Server): void {
  const major = Math.floor(version / 10_000);
  if (major < OLDEST_POSTGRES) {
    throw new Refusal(
      "unavailable",
      `DATABASE_URL names PostgreSQL ${major}. Icebox needs ${OLDEST_POSTGRES} or later.`,
    );
  }
  if (encoding !== "UTF8") {
    throw new Refusal(
      "unavailable",
      `DATABASE_URL names a database in the ${encoding} encoding. Icebox needs UTF-8: ` +
        "CREATE DATABASE icebox ENCODING 'UTF8' TEMPLATE template0.",
    );
  }
}

export interface HistoryRow {
  name: string;
  checksum: string;
  finished: boolean;
}

export async function readHistory(client: pg.Client): Promise<HistoryRow[]> {
  // A query on the catalog sees a table made since the transaction began; to_regclass may answer from a cache.
  const table = await client.query(
    "SELECT FROM pg_tables WHERE schemaname = current_schema() AND tablename = '_prisma_migrations'",
  );
  if (table.rowCount === 0) return [];
  const { rows } = await client.query<HistoryRow>(`
    SELECT migration_name AS name, checksum, finished_at IS NOT NULL AS finished
    FROM _prisma_migrations WHERE rolled_back_at IS NULL`);
  return rows;
}

async function findNext(client: pg.Client, migrations: Migration[]): Promise<Migration | undefined> {
  const history = await readHistory(client);
  for (const { name, checksum, finished } of history) {
    const known = migrations.find((migration) => migration.name === name);
    if (!known) {
      throw new Refusal(
        "conflict",
        `The database is newer than this Icebox, which does not know its migration ${name}. Upgrade Icebox.`,
      );
    }
    if (!finished) throw new Refusal("conflict", `Migration ${name} was started on this database and never finished.`);
    if (known.checksum !== checksum) {
      throw new Refusal("conflict", `Migration ${name} has changed since it was applied to this database.`);
    }
  }
  return migrations.find((migration) => !history.some((row) => row.name === migration.name));
}

/** Inside the caller's transaction. */
export async function applyMigration(client: pg.Client, { name, sql, checksum }: Migration): Promise<void> {
  try {
    await client.query(CREATE_HISTORY);
    await client.query(sql);
  } catch (error) {
    if (!(error instanceof pg.DatabaseError)) throw error;
    throw new Refusal("unavailable", `Migration ${name} failed and was rolled back: ${error.message}.`);
  }
  await client.query(
    `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
     VALUES ($1, $2, $3, now(), 1)`,
    [randomUUID(), checksum, name],
  );
}
