import { refreshFactsOf } from "@/lib/attachments/read-attachment";
import { db, type Transaction } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import { PREPARED } from "@/lib/db/prepared";
import { unsafeLockIssue } from "@/lib/issues/visibility";

// These jobs have a table of their own, since pg-boss cannot give a job only to workers that have
// its compiler, nor tell a long job from a dead worker.

export interface Job {
  id: number;
  attempts: number;
  resultId: number | null;
  reductionId: number | null;
}

const LEASE = Prisma.sql`interval '15 seconds'`;

/** Takes the next job with one of these needs that no living worker holds. */
export async function claimJob(needs: string[]): Promise<Job | undefined> {
  const [job] = await db().$queryRaw<Job[]>`${PREPARED}
    UPDATE run_jobs SET attempts = attempts + 1, leased_until = now() + ${LEASE}
    WHERE id = (
      SELECT id FROM run_jobs WHERE need = ANY(${needs}::text[]) AND (leased_until IS NULL OR leased_until < now())
      ORDER BY is_rerun, id LIMIT 1 FOR UPDATE SKIP LOCKED)
    RETURNING id, attempts, result_id AS "resultId", reduction_id AS "reductionId"`;
  return job;
}

/** False when the job is gone, has passed to another worker, or is a reduction that was cancelled. */
export async function renewLease({ id, attempts }: Job): Promise<boolean> {
  const [job] = await db().$queryRaw<{ cancelled: boolean }[]>`
    UPDATE run_jobs SET leased_until = now() + ${LEASE} WHERE id = ${id} AND attempts = ${attempts}
    RETURNING EXISTS (SELECT FROM reductions WHERE id = reduction_id AND cancelled) AS cancelled`;
  return job?.cancelled === false;
}

/** A worker that is told to stop hands its job back untried. */
export async function releaseJob({ id, attempts }: Job): Promise<void> {
  await db().runJob.updateMany({ where: { id, attempts }, data: { attempts: attempts - 1, leasedUntil: null } });
}

/** False when the job is no longer this worker's, whose result must then be dropped. */
export async function finishJob(tx: Transaction, { id, attempts }: Job): Promise<boolean> {
  return (await tx.runJob.deleteMany({ where: { id, attempts } })).count > 0;
}

export async function failJob(job: Job, error: string): Promise<void> {
  await db().$transaction(async (tx) => {
    const where = { job: { id: job.id, attempts: job.attempts } };
    const run = await tx.run.findFirst({ where: { results: { some: where } }, select: { issueNumber: true } });
    if (run) await unsafeLockIssue(tx, run.issueNumber);
    await tx.runResult.updateMany({ where, data: { error } });
    await tx.reduction.updateMany({ where, data: { error } });
    // Queueing the job put in doubt whether the run works now.
    if ((await finishJob(tx, job)) && run) await refreshFactsOf(tx, run, null);
  });
}
