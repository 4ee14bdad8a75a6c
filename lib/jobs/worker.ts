import { deleteExpiredSecrets } from "@/lib/accounts/credentials";
import { deleteOldIdempotencyKeys } from "@/lib/api/idempotency";
import { deleteAbandonedFiles } from "@/lib/attachments/draft-files";
import { readAttachment } from "@/lib/attachments/read-attachment";
import { db } from "@/lib/db/client";
import { reanalyzeSome } from "@/lib/facts/reanalyze";
import { deleteOldNotifications } from "@/lib/notifications/inbox";
import { mailConfirmation } from "@/lib/notifications/mail/address";
import { mailNotification } from "@/lib/notifications/mail/mail-notification";
import { deleteEndedCounters } from "@/lib/rate-limits/counters";
import { recheckRegressions } from "@/lib/regressions/recheck-regressions";
import { continueBulkEdit } from "@/lib/triage/bulk-edit";
import { enqueue, JOB_NAMES, type Jobs, queue } from "./queue";

const HANDLERS: { [Name in keyof Jobs]: (data: Jobs[Name]) => Promise<void> } = {
  "read-attachment": ({ id }) => readAttachment(id),
  "recheck-regressions": ({ fixed }) => recheckRegressions(fixed),
  "bulk-edit": continueBulkEdit,
  async reanalyze() {
    if ((await reanalyzeSome()) > 0) await enqueue(db(), "reanalyze", {});
  },
  async "clean-up"() {
    await deleteExpiredSecrets();
    await deleteOldIdempotencyKeys();
    await deleteAbandonedFiles();
    await deleteOldNotifications();
    await deleteEndedCounters();
  },
  "send-mail": ({ userId, activityId }) => mailNotification(userId, activityId),
  "confirm-address": ({ userId }) => mailConfirmation(userId),
};

async function work<Name extends keyof Jobs>(name: Name): Promise<void> {
  const worker = await queue().work<Jobs[Name]>(name, { pollingIntervalSeconds: 1 }, async (jobs) => {
    try {
      for (const job of jobs) await HANDLERS[name](job.data);
    } catch (error) {
      console.error(`Job ${name} failed.`, error);
      throw error;
    }
    // More may be waiting, and the library would pause before it looked.
    queue().notifyWorker(worker);
  });
}

export async function startWorker(): Promise<void> {
  for (const name of JOB_NAMES) await work(name);
  await queue().schedule("clean-up", "17 * * * *");
  await enqueue(db(), "reanalyze", {});
}
