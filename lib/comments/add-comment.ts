import { z } from "zod";
import { requireSignedIn, type Viewer } from "@/lib/accounts/actor";
import { claimDraftFiles } from "@/lib/attachments/draft-files";
import { db } from "@/lib/db/client";
import { Refusal } from "@/lib/errors";
import { refreshFacts } from "@/lib/facts/refresh-facts";
import { commentSchema, draftFilesSchema, type Masked, ownKey, submissionKeySchema } from "@/lib/issues/post-fields";
import { lockVisibleIssue } from "@/lib/issues/visibility";
import { parseInput } from "@/lib/parse-input";
import { indexTexts } from "@/lib/search/index-texts";
import { COMMENT_FIELDS, type CommentRecord, toCommentRecord } from "./get-comments";
import { readComment } from "./read-comment";

export const newCommentSchema = z.strictObject({
  body: commentSchema,
  attachments: draftFilesSchema,
  submissionKey: submissionKeySchema,
});

export async function addComment(viewer: Viewer, issueNumber: number, input: unknown): Promise<CommentRecord & Masked> {
  requireSignedIn(viewer);
  const { body, attachments, submissionKey } = parseInput(newCommentSchema, input);
  if (body.text.trim() === "" && attachments.length === 0) throw new Refusal("invalid", "The comment is empty.");
  const key = ownKey(viewer, submissionKey && `${issueNumber}:${submissionKey}`);
  const { analysis, bearsOnFacts } = readComment(body.text);

  const comment = await db().$transaction(async (tx) => {
    await lockVisibleIssue(tx, viewer, issueNumber);
    const earlier = key && (await tx.comment.findFirst({ where: { submissionKey: key }, select: COMMENT_FIELDS }));
    if (earlier) return earlier;
    const comment = await tx.comment.create({
      data: { issueNumber, authorId: viewer.id, body: body.text, analysis, submissionKey: key },
      select: COMMENT_FIELDS,
    });
    await tx.issue.updateMany({
      where: { number: issueNumber },
      data: { commentCount: { increment: 1 }, updatedAt: new Date() },
    });
    await indexTexts(tx, issueNumber, { comment: body.text }, comment.id);
    await claimDraftFiles(tx, viewer, attachments, { issueNumber, commentId: comment.id });
    if (bearsOnFacts || attachments.length > 0) await refreshFacts(tx, issueNumber);
    return comment;
  });
  return { ...toCommentRecord(comment, viewer.login), masked: body.masked };
}
