import { setTimeout as delay } from "node:timers/promises";
import type pg from "pg";
import PgBoss from "pg-boss";
import { pool } from "@/lib/db/client";
import { outageOf } from "@/lib/db/outage";
import { JOB_NAMES, shared } from "./queue";

// A mail server may be away for hours, and a disk full as long. The delays double, so these span at least eleven.
const RETRIES = { retryLimit: 13, retryDelay: 5, retryBackoff: true, expireInSeconds: 300 };
const OUTAGE_PAUSE_MS = 1000;

let isOpen = false;

/** Two processes that create queues at the same moment would deadlock. */
function inTurn(statement: string): string {
  return statement.startsWith("SELECT pgboss.create_queue(")
    ? `${statement} FROM pg_advisory_xact_lock(hashtext('queues'))`
    : statement;
}

/** Creates the queue's tables where they are missing. */
export async function startQueue(executeSql: PgBoss.Db["executeSql"], supervise: boolean): Promise<PgBoss> {
  const boss = new PgBoss({
    db: { executeSql: (text, values) => executeSql(inTurn(text), values) },
    supervise,
    schedule: supervise,
  });
  boss.on("error", (error) => console.error(`Job queue: ${error.message}`));
  await boss.start();
  for (const name of JOB_NAMES) await boss.createQueue(name, { name, ...RETRIES });
  return boss;
}

/** The library tries only once to note how a job ended. If that fails, the job counts as running until it expires. */
async function outlastOutages(text: string, values: unknown[]): Promise<pg.QueryResult> {
  for (;;) {
    try {
      return await pool().query(text, values);
    } catch (error) {
      if (!outageOf(error)) throw error;
      await delay(OUTAGE_PAUSE_MS);
      if (!isOpen) throw error;
    }
  }
}

/** Lets this process add jobs. With `supervise` it also takes up those of workers that died. */
export async function openQueue({ supervise }: { supervise: boolean }): Promise<void> {
  shared.iceboxQueue = await startQueue(outlastOutages, supervise);
  isOpen = true;
}

export async function closeQueue(): Promise<void> {
  isOpen = false;
  await shared.iceboxQueue?.stop({ timeout: 10_000 });
}
