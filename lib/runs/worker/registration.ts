import { randomUUID } from "node:crypto";
import { hostname } from "node:os";
import { refreshFactsOf } from "@/lib/attachments/read-attachment";
import { type FoundToolchains, findToolchains } from "@/lib/compilers/find-toolchains";
import { programsOf } from "@/lib/compilers/programs";
import { checkSandbox } from "@/lib/compilers/sandbox";
import type { Toolchain } from "@/lib/compilers/types";
import { db } from "@/lib/db/client";
import { toJsonText } from "@/lib/db/json";
import { unsafeLockIssue } from "@/lib/issues/visibility";
import { settings } from "@/lib/settings";
import { need, queueReruns } from "../queue-results";
import { WORKER_SILENCE, withoutFolder } from "../workers";

const WORKER_ID = randomUUID();
/** Reruns are looked for when the toolchains change, and this often for issues that were reopened since. */
const RERUN_MS = 10 * 60_000;

let lastRerun = { needs: "", at: 0 };

/** What this machine can run. Without the sandbox, that is nothing. */
export async function surveyMachine(): Promise<FoundToolchains> {
  const problem = await checkSandbox();
  return problem ? { toolchains: [], problems: [problem] } : findToolchains(settings().toolchainFolders);
}

export function needsMetBy(toolchains: Toolchain[]): string[] {
  return toolchains.flatMap((toolchain) => programsOf(toolchain).map((program) => need(toolchain.id, program)));
}

/** Says that this worker lives and what it has, and queues what its toolchains have yet to run. */
export async function register({ toolchains, problems }: FoundToolchains): Promise<void> {
  await db().$executeRaw`
    INSERT INTO workers (id, machine, toolchains, problems, seen_at)
    VALUES (${WORKER_ID}, ${hostname()}, ${toJsonText(toolchains)}::jsonb, ${problems}::text[], now())
    ON CONFLICT (id) DO UPDATE SET toolchains = excluded.toolchains, problems = excluded.problems, seen_at = now()`;
  const needs = needsMetBy(toolchains).join();
  if (needs === lastRerun.needs && Date.now() < lastRerun.at + RERUN_MS) return;
  await queueReruns(db(), toolchains.map(withoutFolder));
  lastRerun = { needs, at: Date.now() };
}

/** The row stays, so that its jobs outlast a restart. */
export async function signOff(): Promise<void> {
  await db().$executeRaw`UPDATE workers SET seen_at = now() - ${WORKER_SILENCE} WHERE id = ${WORKER_ID}`;
}

/** What jobs wait for and no worker has. */
async function findUnmetNeeds(): Promise<string[]> {
  // The jobs are read first: one that is queued meanwhile may need a worker that has only just come.
  const jobs = await db().runJob.findMany({ distinct: ["need"], select: { need: true } });
  if (jobs.length === 0) return [];
  const workers = await db().worker.findMany();
  const met = needsMetBy(workers.flatMap(({ toolchains }) => toolchains as unknown as Toolchain[]));
  return jobs.map(({ need }) => need).filter((need) => !met.includes(need));
}

/** Ends the jobs whose toolchain has been away for ten minutes. Should it come back, open issues are run on it again. */
export async function dropStrandedJobs(): Promise<void> {
  await db().$executeRaw`DELETE FROM workers WHERE seen_at < now() - interval '10 minutes'`;
  const unmet = await findUnmetNeeds();
  if (unmet.length === 0) return;
  const job = { need: { in: unmet } };
  await db().$transaction(async (tx) => {
    await tx.reduction.updateMany({ where: { job }, data: { error: "No worker has its toolchain any more." } });
    await tx.runJob.deleteMany({ where: { ...job, reductionId: { not: null } } });
  });
  const issues = await db().run.findMany({
    where: { results: { some: { job } } },
    distinct: ["issueNumber"],
    select: { issueNumber: true },
  });
  for (const { issueNumber } of issues) {
    await db().$transaction(async (tx) => {
      await unsafeLockIssue(tx, issueNumber);
      const { count } = await tx.runResult.deleteMany({ where: { job, run: { issueNumber } } });
      // Queueing them put in doubt whether their runs work now.
      if (count > 0) await refreshFactsOf(tx, { issueNumber }, null);
    });
  }
}
