import { z } from "zod";
import { requireSignedIn, type Viewer } from "@/lib/accounts/actor";
import { claimDraftFiles } from "@/lib/attachments/draft-files";
import { db } from "@/lib/db/client";
import type { Issue } from "@/lib/db/generated/client";
import { Refusal } from "@/lib/errors";
import { correctionsSchema } from "@/lib/facts/corrections";
import { factText } from "@/lib/facts/fact-names";
import { refreshFacts } from "@/lib/facts/refresh-facts";
import { recordBackReferences } from "@/lib/issues/back-references";
import { commentSchema, draftFilesSchema, type Masked, ownKey, submissionKeySchema } from "@/lib/issues/post-fields";
import { settle } from "@/lib/issues/settle";
import { lockVisibleIssue } from "@/lib/issues/visibility";
import { parseInput } from "@/lib/parse-input";
import { afterIssueChange } from "@/lib/routing/after-issue-change";
import { indexTexts } from "@/lib/search/index-texts";
import { addReportedSighting } from "@/lib/sightings/reported-sighting";
import { commentRows } from "@/lib/sightings/store-sightings";
import { returnToTriage } from "@/lib/triage/return-to-triage";
import { COMMENT_FIELDS, type CommentRecord, toCommentRecord } from "./get-comments";
import { type CommentReading, readComment } from "./read-comment";

export const newCommentSchema = z.strictObject({
  body: commentSchema,
  attachments: draftFilesSchema,
  submissionKey: submissionKeySchema,
  /** Makes it a further report of the bug: it counts as a failure on what it names, with these corrections. */
  report: z.strictObject({ facts: correctionsSchema.default({}) }).optional(),
});

/** Most comments, even most "same here", leave the facts as they are, and spare their rebuilding. */
function bearsOnFacts({ facts, hasOutputOrCode }: CommentReading, issue: Issue, authorId: number): boolean {
  const fillsGap = facts.some((name) => !(name in issue) || factText(issue[name as keyof Issue & typeof name]) === "");
  return hasOutputOrCode || fillsGap || (facts.length > 0 && authorId === issue.authorId);
}

export async function addComment(viewer: Viewer, issueNumber: number, input: unknown): Promise<CommentRecord & Masked> {
  requireSignedIn(viewer);
  const { body, attachments, submissionKey, report } = parseInput(newCommentSchema, input);
  if (body.text.trim() === "" && attachments.length === 0) throw new Refusal("invalid", "The comment is empty.");
  const key = ownKey(viewer, submissionKey && `${issueNumber}:${submissionKey}`);
  const reading = readComment(body.text);

  const comment = await db().$transaction(async (tx) => {
    await lockVisibleIssue(tx, viewer, issueNumber);
    const earlier = key && (await tx.comment.findFirst({ where: { submissionKey: key }, select: COMMENT_FIELDS }));
    if (earlier) return earlier;
    const written = { issueNumber, authorId: viewer.id, body: body.text };
    const comment = await tx.comment.create({
      data: { ...written, analysis: reading.analysis, submissionKey: key },
      select: COMMENT_FIELDS,
    });
    const issue = await tx.issue.update({
      where: { number: issueNumber },
      data: { commentCount: { increment: 1 }, updatedAt: new Date() },
    });
    await indexTexts(tx, issueNumber, { comment: body.text }, comment.id);
    await claimDraftFiles(tx, viewer, attachments, { issueNumber, commentId: comment.id });
    const sightings = commentRows({ ...written, id: comment.id });
    if (sightings.length > 0) await tx.sighting.createMany({ data: sightings });
    if (report) await addReportedSighting(tx, { ...written, id: comment.id }, report.facts);

    if (attachments.length > 0 || bearsOnFacts(reading, issue, viewer.id)) await refreshFacts(tx, issueNumber);
    else if (sightings.length > 0 || report) await settle(tx, issueNumber);
    await returnToTriage(tx, viewer, issue);
    await recordBackReferences(tx, viewer, issueNumber, body.text);
    await afterIssueChange(tx, viewer, issueNumber, { commentId: comment.id, body: body.text });
    return comment;
  });
  return { ...toCommentRecord(comment, viewer.login), masked: body.masked };
}
