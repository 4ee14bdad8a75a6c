// PGlite runs neither a checkpointer nor autovacuum. Without these, its log and its tables only grow.
import type { Backend } from "./backend";

const INTERVAL_MS = 5_000;

const CHECKPOINT_IS_DUE = `
  SELECT FROM pg_control_checkpoint(), pg_wal_lsn_diff(pg_current_wal_insert_lsn(), redo_lsn) AS written
  WHERE written > 32 * 1024 * 1024 OR (written > 1024 AND checkpoint_time < now() - interval '5 minutes')`;

// The thresholds are autovacuum's defaults.
const TABLES_DUE = `
  SELECT relid::regclass::text AS name, needs_vacuum, needs_analyze
  FROM pg_stat_all_tables JOIN pg_class ON pg_class.oid = relid, greatest(reltuples, 0) AS size, LATERAL (
    SELECT n_dead_tup > 50 + 0.2 * size OR n_ins_since_vacuum > 1000 + 0.2 * size
             OR age(relfrozenxid) > 200000000 AS needs_vacuum,
           n_mod_since_analyze > 50 + 0.1 * size AND relkind <> 't' AND relid <> 'pg_statistic'::regclass AS needs_analyze
  ) AS due
  WHERE relkind IN ('r', 'm', 't') AND (needs_vacuum OR needs_analyze)`;

interface DueTable {
  /** Already quoted. */
  name: string;
  needs_vacuum: boolean;
  needs_analyze: boolean;
}

export function scheduleMaintenance(backend: Backend): void {
  setTimeout(async () => {
    await maintain(backend).catch((error: Error) => console.error("Maintenance failed:", error.message));
    scheduleMaintenance(backend);
  }, INTERVAL_MS);
}

async function maintain({ pglite, turns }: Backend): Promise<void> {
  // Each statement takes a turn of its own, so that clients get in between.
  async function query<Row>(sql: string): Promise<Row[]> {
    await new Promise(setImmediate);
    return turns.runExclusive(async () => (await pglite.query<Row>(sql)).rows);
  }

  if ((await query(CHECKPOINT_IS_DUE)).length > 0) await query("CHECKPOINT");
  await query("SELECT pg_stat_force_next_flush()");
  for (const table of await query<DueTable>(TABLES_DUE)) {
    if (table.needs_vacuum) await query(`VACUUM ${table.name}`);
    if (table.needs_analyze) await query(`ANALYZE ${table.name}`);
  }
}
