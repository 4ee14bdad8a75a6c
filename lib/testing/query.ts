import type pg from "pg";
import { withClient } from "../db/connect";

/** On a connection of its own. */
export function query(url: string, sql: string): Promise<pg.QueryResultRow[]> {
  return withClient(url, async (client) => (await client.query(sql)).rows);
}
