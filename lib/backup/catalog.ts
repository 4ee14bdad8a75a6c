import type pg from "pg";

/** Names are quoted where SQL needs it. */
export interface Table {
  name: string;
  /** Unlogged: a crash empties it too, so its rows are no part of the tracker. */
  isTransient: boolean;
  columns: { name: string; type: string }[];
}

/** Every table but the list of migrations, from the catalog, so that a new one is never forgotten. */
export async function listTables(client: pg.Client): Promise<Table[]> {
  const { rows } = await client.query<Table>(`
    SELECT quote_ident(c.relname) AS name, c.relpersistence = 'u' AS "isTransient",
      json_agg(
        json_build_object('name', quote_ident(a.attname), 'type', format_type(a.atttypid, a.atttypmod)) ORDER BY a.attnum
      ) AS columns
    FROM pg_class c JOIN pg_attribute a ON a.attrelid = c.oid
    WHERE c.relnamespace = current_schema()::regnamespace AND c.relkind = 'r' AND c.relname <> '_prisma_migrations'
      AND a.attnum > 0 AND NOT a.attisdropped AND a.attgenerated = ''
      AND NOT EXISTS (SELECT FROM pg_depend WHERE classid = 'pg_class'::regclass AND objid = c.oid AND deptype = 'e')
    GROUP BY c.relname, c.relpersistence ORDER BY c.relname`);
  return rows;
}

/**
 * Drops foreign keys and plain indexes, and returns the statements that make them again. Rows then load
 * quickly and in any order, even those that refer to each other, and are checked once at the end.
 */
export async function dropKeysAndIndexes(client: pg.Client): Promise<string[]> {
  const { rows } = await client.query<{ drop: string; make: string }>(`
    SELECT 1 AS step, format('DROP INDEX %s', indexrelid::regclass) AS drop, pg_get_indexdef(indexrelid) AS make
    FROM pg_index JOIN pg_class c ON c.oid = indrelid
    WHERE c.relnamespace = current_schema()::regnamespace AND NOT indisunique AND NOT indisexclusion
    UNION ALL
    SELECT 2, format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname),
      format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid))
    FROM pg_constraint WHERE connamespace = current_schema()::regnamespace AND contype = 'f'
    ORDER BY step`);
  await client.query(rows.map(({ drop }) => drop).join(";"));
  return rows.map(({ make }) => make);
}
