import { requireMaintainer, type Viewer } from "@/lib/accounts/actor";
import { db } from "@/lib/db/client";
import { toJson } from "@/lib/db/json";
import { Refusal } from "@/lib/errors";
import { lockVisibleIssue } from "@/lib/issues/visibility";
import { dropOrphanedRuns } from "./drop-orphaned-runs";
import { planRunWithHints } from "./plan-run";
import { queueResults } from "./queue-results";

export async function startRun(viewer: Viewer, issueNumber: number, input: unknown): Promise<number> {
  requireMaintainer(viewer, "run a reproducer");
  const { plan, hints } = await planRunWithHints(viewer, issueNumber, input);
  const { toolchains, problem, commandLine: _, dropped, ...run } = plan;
  if (problem) throw new Refusal("conflict", problem);
  if (run.targets.length === 0) throw new Refusal("invalid", "Name a target to compile for, such as gfx942.");
  return db().$transaction(async (tx) => {
    await lockVisibleIssue(tx, viewer, issueNumber);
    const { id } = await tx.run.create({
      data: { ...run, ...hints, dropped: toJson(dropped), starterId: viewer.id },
      select: { id: true },
    });
    if (await dropOrphanedRuns(tx, issueNumber))
      throw new Refusal("conflict", "What the run was made from has just changed. Try again.");
    await queueResults(tx, toolchains, id);
    return id;
  });
}
