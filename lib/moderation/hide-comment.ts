import { z } from "zod";
import { requireMaintainer, type Viewer } from "@/lib/accounts/actor";
import { rereadComment } from "@/lib/comments/read-comment";
import { db } from "@/lib/db/client";
import { Refusal } from "@/lib/errors";
import { refreshFacts } from "@/lib/facts/refresh-facts";
import { recordBackReferences, withdrawBackReferences } from "@/lib/issues/back-references";
import { recordChanges } from "@/lib/issues/changes";
import { lockVisibleIssue } from "@/lib/issues/visibility";
import { storeMentions } from "@/lib/notifications/mentions";
import { idSchema, parseInput } from "@/lib/parse-input";
import { afterIssueChange } from "@/lib/routing/after-issue-change";

/** A hidden comment is read only by its author and maintainers, and gives no facts, sightings or search hits. */
export async function setCommentHidden(
  viewer: Viewer,
  issueNumber: number,
  id: number,
  isHidden: boolean,
): Promise<void> {
  requireMaintainer(viewer, "hide a comment");
  const hidden = parseInput(z.boolean(), isHidden);
  await db().$transaction(async (tx) => {
    await lockVisibleIssue(tx, viewer, issueNumber);
    const before = await tx.comment.findUnique({
      where: { id: parseInput(idSchema, id), issueNumber },
      include: { author: true },
    });
    if (!before) throw new Refusal("not-found", `Issue #${issueNumber} has no such comment.`);
    if (before.hidden === hidden) return;
    await tx.comment.updateMany({ where: { id }, data: { hidden } });
    if (hidden) {
      // They stay private when it is shown again, until someone decides otherwise.
      await tx.attachment.updateMany({ where: { commentId: id }, data: { private: true } });
      await tx.activity.deleteMany({ where: { commentId: id } });
      await tx.mention.deleteMany({ where: { commentId: id } });
      await withdrawBackReferences(tx, issueNumber, id);
    } else if (!before.imported) {
      await storeMentions(tx, issueNumber, { commentId: id, body: before.body });
      await recordBackReferences(tx, before.author, issueNumber, before.body);
    }
    await rereadComment(tx, { ...before, hidden });
    await refreshFacts(tx, issueNumber);
    await recordChanges(tx, viewer, issueNumber, [{ type: "comment-hidden", hidden, author: before.author.login }]);
    await afterIssueChange(tx, viewer, issueNumber);
  });
}
