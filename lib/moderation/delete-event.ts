import { requireOwnerOrMaintainer, requireSignedIn, type Viewer } from "@/lib/accounts/actor";
import { db } from "@/lib/db/client";
import { Refusal } from "@/lib/errors";
import { recordChanges } from "@/lib/issues/changes";
import { lockVisibleIssue } from "@/lib/issues/visibility";
import { idSchema, parseInput } from "@/lib/parse-input";
import { DELETABLE_CHANGES } from "./deletable-changes";
import { purging } from "./purge";

/** Takes an earlier title, fact or link off the timeline. */
export async function deleteEvent(viewer: Viewer, issueNumber: number, id: number): Promise<void> {
  requireSignedIn(viewer);
  await db().$transaction(async (tx) => {
    await lockVisibleIssue(tx, viewer, issueNumber);
    // Other entries get the answer of one that does not exist, since some are hidden from the viewer.
    const [event] = await tx.$queryRaw<{ actorId: number }[]>`
      SELECT coalesce(actor_id, 0) AS "actorId" FROM events
      WHERE id = ${parseInput(idSchema, id)} AND issue_number = ${issueNumber}
        AND change->>'type' = ANY(${DELETABLE_CHANGES}::text[])`;
    if (!event) throw new Refusal("not-found", `Issue #${issueNumber} has no such change of a title, fact or link.`);
    requireOwnerOrMaintainer(viewer, event.actorId, "delete an entry of the timeline");
    await purging(tx, issueNumber, () => tx.event.deleteMany({ where: { id } }));
    await recordChanges(tx, viewer, issueNumber, [{ type: "event-deleted" }]);
  });
}
