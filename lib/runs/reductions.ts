import { requireMaintainer, type Viewer } from "@/lib/accounts/actor";
import { refreshFactsOf } from "@/lib/attachments/read-attachment";
import { hideReducedBlock } from "@/lib/attachments/reduced-files";
import { REDUCER } from "@/lib/compilers/programs";
import { db } from "@/lib/db/client";
import { Refusal } from "@/lib/errors";
import { lockVisibleIssue } from "@/lib/issues/visibility";
import { getRun, type RunRecord, type RunResultRecord } from "./get-runs";
import { need } from "./queue-results";
import { findLiveToolchains } from "./workers";

/** The oldest, since newer versions read older IR and not the other way round. */
async function chooseFailure({ results, tool }: RunRecord): Promise<RunResultRecord> {
  const reported = results.filter(({ verdict }) => verdict === "fails");
  const failures = reported.length > 0 ? reported : results.filter(({ verdict }) => verdict === "different-failure");
  if (failures.length === 0)
    throw new Refusal("conflict", "Nothing failed in this run, so there is nothing to reduce.");
  const reducers = (await findLiveToolchains()).filter(({ canReduce, tools }) => canReduce && tools.includes(tool));
  const [oldest] = failures
    .filter(({ toolchain }) => reducers.some(({ id }) => id === toolchain.id))
    .sort((a, b) => a.llvmMajor - b.llvmMajor);
  if (oldest) return oldest;
  const packages = ["llvm", ...(tool === "clang" ? [tool] : [])].map((name) => `${name}-${failures[0]?.llvmMajor}`);
  throw new Refusal(
    "conflict",
    `No worker has ${REDUCER} and ${tool} for a version that fails. On Debian or Ubuntu, "apt install ${packages.join(" ")}".`,
  );
}

/** Pressing it again while one is under way changes nothing. */
export async function startReduction(viewer: Viewer, runId: number): Promise<void> {
  const run = await getRun(viewer, runId);
  requireMaintainer(viewer, "reduce a reproducer");
  const { id: resultId, toolchain } = await chooseFailure(run);
  await db().$transaction(async (tx) => {
    await lockVisibleIssue(tx, viewer, run.issueNumber);
    if ((await tx.runJob.count({ where: { reduction: { runId } } })) > 0) return;
    if (await hideReducedBlock(tx, runId)) await refreshFactsOf(tx, run, viewer);
    await tx.reduction.deleteMany({ where: { runId } });
    await tx.reduction.create({
      data: { runId, resultId, starterId: viewer.id, job: { create: { need: need(toolchain.id, REDUCER) } } },
      select: { id: true },
    });
  });
}

/** One that has begun ends with its best result so far. */
export async function cancelReduction(viewer: Viewer, runId: number): Promise<void> {
  await getRun(viewer, runId);
  requireMaintainer(viewer, "cancel a reduction");
  await db().reduction.deleteMany({ where: { runId, job: { attempts: 0 } } });
  await db().reduction.updateMany({ where: { runId, job: { isNot: null } }, data: { cancelled: true } });
}
