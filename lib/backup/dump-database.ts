import type pg from "pg";
import { connect } from "@/lib/db/connect";
import { readHistory } from "@/lib/db/migrate";
import { Refusal } from "@/lib/errors";
import { MEBIBYTE } from "@/lib/limits";
import { listTables, type Table } from "./catalog";
import { type Entry, FORMAT, FORMAT_VERSION, type Header, type TextRow } from "./format";

const BATCH_BYTES = 8 * MEBIBYTE;
const BATCH_ROWS = 2000;

async function* fetchRows(client: pg.Client, query: string, count: number): AsyncGenerator<TextRow[]> {
  await client.query(`DECLARE backup NO SCROLL CURSOR FOR ${query}`);
  for (;;) {
    const { rows } = await client.query<TextRow>({ text: `FETCH ${count} FROM backup`, rowMode: "array" });
    if (rows.length === 0) break;
    yield rows;
  }
  await client.query("CLOSE backup");
}

/** As many of the table's widest row as fit a batch. octet_length does not read the values. */
async function rowsPerBatch(client: pg.Client, { name, columns }: Table): Promise<number> {
  const lengths = columns
    .filter(({ type }) => type === "text" || type === "bytea")
    .map((column) => `coalesce(octet_length(${column.name}), 0)`);
  if (lengths.length === 0) return BATCH_ROWS;
  const { rows } = await client.query<{ widest: number | null }>(
    `SELECT max(${lengths.join("+")}) AS widest FROM ${name}`,
  );
  return Math.min(BATCH_ROWS, Math.ceil(BATCH_BYTES / (rows[0]?.widest || 1)));
}

async function* dumpTable(client: pg.Client, table: Table): AsyncGenerator<Entry> {
  const columns = table.columns.map(({ name }) => name);
  const query = `SELECT ${columns.map((name) => `${name}::text`).join()} FROM ${table.name}`;
  for await (const rows of fetchRows(client, query, await rowsPerBatch(client, table))) {
    yield { type: "rows", table: table.name, columns, rows };
  }
}

/** The work that is not done yet, apart from the queue's own tables, which belong to its library. */
async function* dumpJobs(client: pg.Client): AsyncGenerator<Entry> {
  if ((await client.query("SELECT FROM pg_tables WHERE schemaname = 'pgboss'")).rowCount === 0) return;
  const unfinished = `
    SELECT name, data::text FROM pgboss.job
    WHERE state IN ('created', 'retry', 'active') AND NOT starts_with(name, '__pgboss') ORDER BY created_on`;
  for await (const rows of fetchRows(client, unfinished, BATCH_ROWS)) {
    yield { type: "jobs", jobs: rows.map(([name, data]) => ({ name: String(name), data: JSON.parse(data ?? "{}") })) };
  }
}

/** The database as it is at one moment. It migrates nothing, so it can be run before an upgrade. */
export async function* dumpDatabase(url: string): AsyncGenerator<Header | Entry> {
  const client = await connect(url);
  try {
    await client.query(`
      BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY;
      SET LOCAL datestyle = ISO; SET LOCAL timezone = UTC; SET LOCAL extra_float_digits = 3;
      SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0`);
    const migrations = (await readHistory(client)).map(({ name, checksum }) => ({ name, checksum }));
    if (migrations.length === 0) throw new Refusal("not-found", "The database holds no tracker to back up.");
    yield { format: FORMAT, version: FORMAT_VERSION, createdAt: new Date().toISOString(), migrations };
    for (const table of await listTables(client)) if (!table.isTransient) yield* dumpTable(client, table);
    const sequences = await client.query<{ name: string; value: string }>(`
      SELECT quote_ident(sequencename) AS name, last_value::text AS value FROM pg_sequences
      WHERE schemaname = current_schema() AND last_value IS NOT NULL`);
    for (const sequence of sequences.rows) yield { type: "sequence", ...sequence };
    yield* dumpJobs(client);
  } finally {
    await client.end();
  }
}
