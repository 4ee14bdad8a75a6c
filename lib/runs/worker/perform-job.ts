import type { Toolchain } from "@/lib/compilers/types";
import { db } from "@/lib/db/client";
import { isRefusal } from "@/lib/explain-error";
import { poll } from "@/lib/jobs/poll";
import { failJob, type Job, releaseJob, renewLease } from "./leases";
import { makeReduction } from "./make-reduction";
import { makeResult } from "./make-result";

const RENEWAL_MS = 1000;
/** A job may itself be what kills its workers. */
const MOST_ATTEMPTS = 3;

/** Any fault but a refusal leaves the lease to run out, and the job is then tried again. */
export async function performJob(job: Job, toolchains: Toolchain[], stopping: AbortSignal): Promise<void> {
  if (job.attempts > MOST_ATTEMPTS)
    return failJob(job, `Workers failed at it ${MOST_ATTEMPTS} times. Their logs have the details.`);
  const cancelling = new AbortController();
  const cancelled = cancelling.signal;
  const renewal = poll(
    async () => {
      if (!(await renewLease(job))) cancelling.abort();
      return false;
    },
    RENEWAL_MS,
    "A run's lease could not be renewed.",
  );
  try {
    if (job.reductionId !== null) await makeReduction(job, job.reductionId, toolchains, { cancelled, stopping });
    if (job.resultId !== null) await makeResult(job, job.resultId, toolchains, AbortSignal.any([cancelled, stopping]));
  } catch (error) {
    await renewal.stop();
    if (stopping.aborted) await releaseJob(job);
    else if (isRefusal(error)) await failJob(job, error.message);
    // A run that was deleted meanwhile is no fault.
    else if ((await db().runJob.count({ where: { id: job.id, attempts: job.attempts } })) > 0) throw error;
  } finally {
    await renewal.stop();
  }
}
