import { requireOwnerOrMaintainer, requireSignedIn, type Viewer } from "@/lib/accounts/actor";
import { db } from "@/lib/db/client";
import { Refusal } from "@/lib/errors";
import { recordChanges } from "@/lib/issues/changes";
import { lockVisibleIssue, visibleComments } from "@/lib/issues/visibility";
import { idSchema, parseInput } from "@/lib/parse-input";
import { purging } from "./purge";

/** Editing a leak out of a post leaves it in the history. This takes it out of there too. */
export async function deleteRevision(viewer: Viewer, issueNumber: number, id: number): Promise<void> {
  requireSignedIn(viewer);
  await db().$transaction(async (tx) => {
    const issue = await lockVisibleIssue(tx, viewer, issueNumber);
    const revision = await tx.revision.findUnique({
      where: {
        id: parseInput(idSchema, id),
        issueNumber,
        OR: [{ commentId: null }, { comment: { is: visibleComments(viewer) } }],
      },
      include: { comment: { select: { authorId: true } } },
    });
    if (!revision) throw new Refusal("not-found", `Issue #${issueNumber} has no such earlier version.`);
    requireOwnerOrMaintainer(viewer, (revision.comment ?? issue).authorId, "delete an earlier version of a post");
    await purging(tx, issueNumber, () => tx.revision.deleteMany({ where: { id } }));
    if (!revision.comment) {
      // A correction quotes what the report said at the time.
      await tx.$executeRaw`
        UPDATE events SET change = change || '{"from": null, "to": null}'
        WHERE issue_number = ${issueNumber} AND change->>'type' = 'corrected'`;
    }
    await recordChanges(tx, viewer, issueNumber, [{ type: "revision-deleted" }]);
  });
}
