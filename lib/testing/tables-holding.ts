import { pool } from "../db/client";

/** The tables, the job queue's included, in which any row holds this text in any letter case. */
export async function tablesHolding(text: string): Promise<string[]> {
  const { rows: tables } = await pool().query<{ name: string }>(
    `SELECT format('%I.%I', schemaname, tablename)::regclass::text AS name FROM pg_tables
     WHERE schemaname NOT IN ('pg_catalog', 'information_schema') ORDER BY 1`,
  );
  const holding: string[] = [];
  for (const { name } of tables) {
    const { rowCount } = await pool().query(`SELECT 1 FROM ${name} t WHERE strpos(lower(t::text), lower($1)) > 0`, [
      text,
    ]);
    if (rowCount) holding.push(name);
  }
  return holding;
}
