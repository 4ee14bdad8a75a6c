import { requireMaintainer, type Viewer } from "@/lib/accounts/actor";
import { refreshFactsOf } from "@/lib/attachments/read-attachment";
import { hideReducedBlock } from "@/lib/attachments/reduced-files";
import { db } from "@/lib/db/client";
import { lockVisibleIssue } from "@/lib/issues/visibility";
import { purging } from "@/lib/moderation/purge";
import { getRun } from "./get-runs";

/** Takes its sightings and signatures with it, and stops what it has under way. A reduced file stays. */
export async function deleteRun(viewer: Viewer, id: number): Promise<void> {
  const run = await getRun(viewer, id);
  requireMaintainer(viewer, "delete a run");
  await db().$transaction(async (tx) => {
    await lockVisibleIssue(tx, viewer, run.issueNumber);
    await purging(tx, run.issueNumber, async () => {
      await hideReducedBlock(tx, id);
      await tx.run.deleteMany({ where: { id } });
      await refreshFactsOf(tx, run, viewer);
    });
  });
}
