import { randomBytes } from "node:crypto";
import { connect } from "../db/connect";

export interface TestDatabase {
  url: string;
  remove(): Promise<void>;
}

/** The PostgreSQL that tests make databases on. Never DATABASE_URL, which may be someone's tracker. */
export const TEST_SERVER_URL: string | undefined = process.env.TEST_DATABASE_URL || undefined;

async function run(serverUrl: string, sql: string): Promise<void> {
  const client = await connect(serverUrl);
  await client.query(sql).finally(() => client.end());
}

/** A new database with no tables. */
export async function createPostgresDatabase(serverUrl: string, encoding: string = "UTF8"): Promise<TestDatabase> {
  const name = `icebox_test_${randomBytes(8).toString("hex")}`;
  // Only the C locale goes with every encoding.
  const locale = encoding === "UTF8" ? "" : "LOCALE 'C'";
  await run(serverUrl, `CREATE DATABASE ${name} TEMPLATE template0 ENCODING '${encoding}' ${locale}`);
  const url = new URL(serverUrl);
  url.pathname = name;
  return { url: url.href, remove: () => run(serverUrl, `DROP DATABASE ${name} WITH (FORCE)`) };
}
