import { randomUUID } from "node:crypto";
import { hostname } from "node:os";
import { type FoundToolchains, findToolchains } from "@/lib/compilers/find-toolchains";
import { programsOf } from "@/lib/compilers/programs";
import { checkSandbox } from "@/lib/compilers/sandbox";
import type { Toolchain } from "@/lib/compilers/types";
import { db } from "@/lib/db/client";
import { toJsonText } from "@/lib/db/json";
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

/** Ends the jobs whose toolchain has been away for ten minutes. Should it come back, open issues are run on it again. */
export async function dropStrandedJobs(): Promise<void> {
  await db().$transaction(async (tx) => {
    await tx.$executeRaw`DELETE FROM workers WHERE seen_at < now() - interval '10 minutes'`;
    // The jobs are read first: one that is queued meanwhile may need a worker that has only just come.
    const jobs = await tx.runJob.findMany({ distinct: ["need"], select: { need: true } });
    if (jobs.length === 0) return;
    const workers = await tx.worker.findMany();
    const met = needsMetBy(workers.flatMap(({ toolchains }) => toolchains as unknown as Toolchain[]));
    const job = { need: { in: jobs.map(({ need }) => need).filter((need) => !met.includes(need)) } };
    await tx.runResult.deleteMany({ where: { job } });
    await tx.reduction.updateMany({ where: { job }, data: { error: "No worker has its toolchain any more." } });
    await tx.runJob.deleteMany({ where: job });
  });
}
