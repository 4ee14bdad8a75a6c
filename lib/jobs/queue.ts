import type PgBoss from "pg-boss";
import type { Transaction } from "@/lib/db/client";
import type { BulkJob } from "@/lib/triage/bulk-edit";

/** Each job and its data. A job may run twice, and must then do no harm. */
export interface Jobs {
  "read-attachment": { id: number };
  "recheck-regressions": { fixed: number };
  "bulk-edit": BulkJob;
  reanalyze: Record<string, never>;
  "clean-up": Record<string, never>;
  "send-mail": { userId: number; activityId: number };
  "confirm-address": { userId: number };
}

export const JOB_NAMES: (keyof Jobs)[] = [
  "read-attachment",
  "recheck-regressions",
  "bulk-edit",
  "reanalyze",
  "clean-up",
  "send-mail",
  "confirm-address",
];

// The launcher opens the queue, and Next's bundles hold their own copies of this module.
export const shared = globalThis as { iceboxQueue?: PgBoss };

export function queue(): PgBoss {
  if (!shared.iceboxQueue) throw new Error("The job queue is not open.");
  return shared.iceboxQueue;
}

/** The job is committed with the change that calls for it, or not at all. */
export async function enqueue<Name extends keyof Jobs>(tx: Transaction, name: Name, data: Jobs[Name]): Promise<void> {
  const executeSql = async (text: string, values: unknown[]): Promise<{ rows: unknown[] }> => ({
    rows: await tx.$queryRaw<unknown[]>({ text, values }),
  });
  await queue().send(name, data, { db: { executeSql } });
}
