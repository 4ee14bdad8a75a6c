import { z } from "zod";
import { type Actor, requireOwnerOrMaintainer, requireSignedIn, type Viewer } from "@/lib/accounts/actor";
import { deleteAttachmentRows } from "@/lib/attachments/chunks";
import { db, type Transaction } from "@/lib/db/client";
import type { Comment } from "@/lib/db/generated/client";
import { Refusal } from "@/lib/errors";
import { refreshFacts } from "@/lib/facts/refresh-facts";
import { recordBackReferences, withdrawBackReferences } from "@/lib/issues/back-references";
import { recordChanges } from "@/lib/issues/changes";
import { commentSchema, type Masked } from "@/lib/issues/post-fields";
import { refuseStaleEdit } from "@/lib/issues/stale-edit";
import { lockVisibleIssue, visibleComments } from "@/lib/issues/visibility";
import { purging } from "@/lib/moderation/purge";
import { updateMentions } from "@/lib/notifications/mentions";
import { parseInput } from "@/lib/parse-input";
import { afterIssueChange } from "@/lib/routing/after-issue-change";
import { COMMENT_FIELDS, type CommentRecord, toCommentRecord } from "./get-comments";
import { rereadComment } from "./read-comment";

export const commentEditSchema = z.strictObject({ body: commentSchema, revision: z.int().optional() });

async function lockOwnComment(
  tx: Transaction,
  actor: Actor,
  issueNumber: number,
  id: number,
): Promise<Comment & { author: { login: string } }> {
  await lockVisibleIssue(tx, actor, issueNumber);
  const comment = await tx.comment.findUnique({
    where: { ...visibleComments(actor), id, issueNumber },
    include: { author: { select: { login: true } } },
  });
  if (!comment) throw new Refusal("not-found", `Issue #${issueNumber} has no such comment.`);
  requireOwnerOrMaintainer(actor, comment.authorId, "change a comment");
  return comment;
}

export async function editComment(
  viewer: Viewer,
  issueNumber: number,
  id: number,
  input: unknown,
): Promise<CommentRecord & Masked> {
  requireSignedIn(viewer);
  const { body, revision } = parseInput(commentEditSchema, input);
  const comment = await db().$transaction(async (tx) => {
    const before = await lockOwnComment(tx, viewer, issueNumber, id);
    if (body.text === before.body) return toCommentRecord(before, before.author.login);
    if (body.text.trim() === "") throw new Refusal("invalid", "The comment is empty. Delete it instead.");
    refuseStaleEdit("comment", revision, before.revision);
    const after = await tx.comment.update({
      where: { id },
      data: {
        body: body.text,
        revision: { increment: 1 },
        revisions: { create: { issueNumber, editorId: viewer.id, body: before.body } },
        issue: before.hidden ? undefined : { update: { updatedAt: new Date() } },
      },
      select: COMMENT_FIELDS,
    });
    await rereadComment(tx, { ...before, body: body.text });
    await refreshFacts(tx, issueNumber);
    if (!before.hidden && !before.imported) {
      await updateMentions(tx, viewer, issueNumber, { commentId: id, body: body.text });
      await recordBackReferences(tx, viewer, issueNumber, body.text);
    }
    await afterIssueChange(tx, viewer, issueNumber);
    return toCommentRecord(after, before.author.login);
  });
  return { ...comment, masked: body.masked };
}

/** Takes its history and its files with it. */
export async function deleteComment(viewer: Viewer, issueNumber: number, id: number): Promise<void> {
  requireSignedIn(viewer);
  await db().$transaction(async (tx) => {
    const { author } = await lockOwnComment(tx, viewer, issueNumber, id);
    await withdrawBackReferences(tx, issueNumber, id);
    await purging(tx, issueNumber, async () => {
      await deleteAttachmentRows(tx, { commentId: id });
      await tx.comment.deleteMany({ where: { id } });
      await refreshFacts(tx, issueNumber);
    });
    await tx.issue.updateMany({
      where: { number: issueNumber },
      data: { commentCount: { decrement: 1 }, updatedAt: new Date() },
    });
    await recordChanges(tx, viewer, issueNumber, [{ type: "comment-deleted", author: author.login }]);
    await afterIssueChange(tx, viewer, issueNumber);
  });
}
