import type pg from "pg";
import { Prisma } from "./generated/client";
import { statementName } from "./prepared";

type Query = TemplateStringsArray | Pick<Prisma.Sql, "text" | "values">;

export interface RawQueries {
  $queryRaw<Rows = unknown>(query: Query, ...values: unknown[]): Promise<Rows>;
  $executeRaw(query: Query, ...values: unknown[]): Promise<number>;
}

/**
 * Prisma's two calls for plain SQL, sent straight to the driver. Through Prisma's layers, each costs more
 * than a look-up by key does in Postgres, and a request makes up to a dozen.
 */
export function rawQueries(connection: () => pg.Pool | pg.PoolClient): RawQueries {
  async function send(query: Query, given: unknown[]): Promise<pg.QueryResult> {
    const { text, values } = "raw" in query ? Prisma.sql(query, ...given) : query;
    return connection().query({ name: statementName(text), text, values });
  }
  return {
    $queryRaw: async (query, ...values) => (await send(query, values)).rows as never,
    $executeRaw: async (query, ...values) => (await send(query, values)).rowCount ?? 0,
  };
}
