import type pg from "pg";
import { connect } from "../db/connect";

export async function withClient<Value>(url: string, use: (client: pg.Client) => Promise<Value>): Promise<Value> {
  const client = await connect(url);
  return use(client).finally(() => client.end());
}

/** On a connection of its own. */
export function query(url: string, sql: string): Promise<pg.QueryResultRow[]> {
  return withClient(url, async (client) => (await client.query(sql)).rows);
}
