import PgBoss from "pg-boss";
import { pool } from "@/lib/db/client";
import { JOB_NAMES, shared } from "./queue";

const RETRIES = { retryLimit: 5, retryDelay: 5, retryBackoff: true, expireInSeconds: 300 };
// A mail server may be away for hours. The delays double, so these span at least eleven.
const MAIL_RETRIES = { ...RETRIES, retryLimit: 13 };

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
  for (const name of JOB_NAMES) {
    await boss.createQueue(name, {
      name,
      ...(name === "send-mail" || name === "confirm-address" ? MAIL_RETRIES : RETRIES),
    });
  }
  return boss;
}

/** Lets this process add jobs. With `supervise` it also takes up those of workers that died. */
export async function openQueue({ supervise }: { supervise: boolean }): Promise<void> {
  shared.iceboxQueue = await startQueue((text, values) => pool().query(text, values), supervise);
}

export async function closeQueue(): Promise<void> {
  await shared.iceboxQueue?.stop({ timeout: 10_000 });
}
