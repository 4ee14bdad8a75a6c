import { AsyncLocalStorage } from "node:async_hooks";
import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import { type Prisma, PrismaClient } from "./generated/client";
import { type RawQueries, rawQueries } from "./raw-queries";
import { withSessionSettings } from "./session-settings";

export type Transaction = Pick<PrismaClient, Prisma.TypeMap["meta"]["modelProps"]> & RawQueries;

export interface Database extends Transaction {
  $transaction<Value>(work: (tx: Transaction) => Promise<Value>): Promise<Value>;
}

/** The connection of a transaction, for as long as that lasts. */
interface Held {
  client?: pg.PoolClient;
}

/** Prisma does not say which connection a transaction got, so the pool notes the one that it hands out. */
class NotingPool extends pg.Pool {
  readonly starting = new AsyncLocalStorage<Held>();

  // biome-ignore lint/suspicious/noExplicitAny: one signature for the two of the driver
  override connect(callback?: any): any {
    const held = this.starting.getStore();
    if (callback || !held || "client" in held) return super.connect(callback);
    held.client = undefined;
    return super.connect().then((client) => {
      const { release } = client;
      held.client = client;
      client.release = (error) => {
        held.client = undefined;
        release(error);
      };
      return client;
    });
  }
}

interface Connection {
  pool: NotingPool;
  adapter: PrismaPg;
}

// The launcher and Next's bundles each hold a copy of this module, and must share one pool.
const shared = globalThis as { iceboxConnection?: Connection };
// They cannot share a client: it takes a `Prisma.sql` fragment from another copy for a parameter.
let own: { prisma: PrismaClient; database: Database } | undefined;

function connect(): Connection {
  const pool = new NotingPool({
    ...withSessionSettings(process.env.DATABASE_URL),
    connectionTimeoutMillis: 15_000,
    // A new connection has no plans and no catalog in memory, and its first page takes several times as long.
    idleTimeoutMillis: 30 * 60_000,
    allowExitOnIdle: true,
    keepAlive: true,
  });
  // An idle connection that breaks is replaced on the next query; unheard, it would end the process.
  pool.on("error", () => {});
  return { pool, adapter: new PrismaPg(pool) };
}

function connection(): Connection {
  shared.iceboxConnection ??= connect();
  return shared.iceboxConnection;
}

/** Prisma's models, with our own way of sending plain SQL. */
function withRawQueries<Extra extends RawQueries>(models: object, extra: Extra): Transaction & Extra {
  return Object.setPrototypeOf(extra, models);
}

function open({ pool, adapter }: Connection): NonNullable<typeof own> {
  const prisma = new PrismaClient({ adapter, transactionOptions: { maxWait: 15_000, timeout: 60_000 } });
  function $transaction<Value>(work: (tx: Transaction) => Promise<Value>): Promise<Value> {
    const held: Held = {};
    const raw = rawQueries(() => {
      if (!held.client) throw new Error("The transaction has ended.");
      return held.client;
    });
    return pool.starting.run(held, () => prisma.$transaction((tx) => work(withRawQueries(tx, raw))));
  }
  return { prisma, database: withRawQueries(prisma, { ...rawQueries(() => pool), $transaction }) };
}

/** Connects on first use, since the launcher sets DATABASE_URL only once the embedded database runs. */
export function db(): Database {
  own ??= open(connection());
  return own.database;
}

export function pool(): pg.Pool {
  return connection().pool;
}

export async function disconnect(): Promise<void> {
  const open = shared.iceboxConnection;
  shared.iceboxConnection = undefined;
  await own?.prisma.$disconnect();
  own = undefined;
  await open?.pool.end();
}
