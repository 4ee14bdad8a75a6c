import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import { type Prisma, PrismaClient } from "./generated/client";
import { statementName } from "./prepared";
import { SESSION_SETTINGS } from "./session-settings";

export type Transaction = Prisma.TransactionClient;

interface Connection {
  pool: pg.Pool;
  adapter: PrismaPg;
}

// The launcher and Next's bundles each hold a copy of this module, and must share one pool.
const shared = globalThis as { iceboxConnection?: Connection };
// They cannot share a client: it takes a `Prisma.sql` fragment from another copy for a parameter.
let client: PrismaClient | undefined;

function connect(): Connection {
  const pool = new pg.Pool({
    connectionString: process.env.DATABASE_URL,
    options: SESSION_SETTINGS.map((setting) => `-c ${setting}`).join(" "),
    connectionTimeoutMillis: 15_000,
    // A new connection has no plans and no catalog in memory, and its first page takes several times as long.
    idleTimeoutMillis: 30 * 60_000,
    allowExitOnIdle: true,
    keepAlive: true,
  });
  // An idle connection that breaks is replaced on the next query; unheard, it would end the process.
  pool.on("error", () => {});
  return { pool, adapter: new PrismaPg(pool, { statementNameGenerator: statementName }) };
}

function connection(): Connection {
  shared.iceboxConnection ??= connect();
  return shared.iceboxConnection;
}

/** Connects on first use, since the launcher sets DATABASE_URL only once the embedded database runs. */
export function db(): PrismaClient {
  const transactionOptions = { maxWait: 15_000, timeout: 60_000 };
  client ??= new PrismaClient({ adapter: connection().adapter, transactionOptions });
  return client;
}

export function pool(): pg.Pool {
  return connection().pool;
}

export async function disconnect(): Promise<void> {
  const open = shared.iceboxConnection;
  shared.iceboxConnection = undefined;
  await client?.$disconnect();
  client = undefined;
  await open?.pool.end();
}
