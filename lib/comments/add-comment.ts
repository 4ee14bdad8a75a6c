import { z } from "zod";
import { requireSignedIn, type Viewer } from "@/lib/accounts/actor";
import type { Facts } from "@/lib/analysis/types";
import { claimDraftFiles } from "@/lib/attachments/draft-files";
import { db, type Transaction } from "@/lib/db/client";
import { PREPARED } from "@/lib/db/prepared";
import { writeTogether } from "@/lib/db/write-together";
import { Refusal } from "@/lib/errors";
import { correctionsSchema } from "@/lib/facts/corrections";
import { factText } from "@/lib/facts/fact-names";
import { refreshFacts } from "@/lib/facts/refresh-facts";
import { recordBackReferences } from "@/lib/issues/back-references";
import { type DerivedComment, deriveComment } from "@/lib/issues/derive-issue";
import { commentSchema, draftFilesSchema, type Masked, ownKey, submissionKeySchema } from "@/lib/issues/post-fields";
import { settle } from "@/lib/issues/settle";
import { type IssueAccess, lockVisibleIssue } from "@/lib/issues/visibility";
import { parseInput } from "@/lib/parse-input";
import { afterIssueChange } from "@/lib/routing/after-issue-change";
import { addReportedSighting } from "@/lib/sightings/reported-sighting";
import { returnToTriage } from "@/lib/triage/return-to-triage";
import { COMMENT_FIELDS, type CommentRecord, toCommentRecord } from "./get-comments";
import { commentWrites } from "./insert-comments";

export const newCommentSchema = z.strictObject({
  body: commentSchema,
  attachments: draftFilesSchema,
  submissionKey: submissionKeySchema,
  /** Makes it a further report of the bug: it counts as a failure on what it names, with these corrections. */
  report: z.strictObject({ facts: correctionsSchema.default({}) }).optional(),
});

/** With its short facts. */
type CommentedIssue = IssueAccess & Partial<Facts>;

/** Most comments, even most "same here", leave the facts as they are, and spare their rebuilding. */
function bearsOnFacts(
  { facts, hasOutputOrCode }: DerivedComment["bearing"],
  issue: CommentedIssue,
  authorId: number,
): boolean {
  const fillsGap = facts.some((name) => factText(issue[name] ?? null) === "");
  return hasOutputOrCode || fillsGap || (facts.length > 0 && authorId === issue.authorId);
}

/** `alongside` is done in the same transaction, and not again when the comment is sent again. */
export async function addComment(
  viewer: Viewer,
  issueNumber: number,
  input: unknown,
  alongside?: (tx: Transaction) => Promise<void>,
): Promise<CommentRecord & Masked> {
  requireSignedIn(viewer);
  const { body, attachments, submissionKey, report } = parseInput(newCommentSchema, input);
  if (body.text.trim() === "" && attachments.length === 0) throw new Refusal("invalid", "The comment is empty.");
  const key = ownKey(viewer, submissionKey && `${issueNumber}:${submissionKey}`);
  const derived = deriveComment({ body: body.text, hidden: false, isAddedReport: report !== undefined });

  const comment = await db().$transaction(async (tx) => {
    await lockVisibleIssue(tx, viewer, issueNumber);
    const earlier = key && (await tx.comment.findFirst({ where: { submissionKey: key }, select: COMMENT_FIELDS }));
    if (earlier) return earlier;
    const createdAt = new Date();
    const [{ id, ...issue }] = await tx.$queryRaw<[CommentedIssue & { id: number }]>`${PREPARED}
      UPDATE issues SET comment_count = comment_count + 1, updated_at = ${createdAt} WHERE number = ${issueNumber}
      RETURNING nextval('comments_id_seq')::int AS id, number, author_id AS "authorId", locked, symptom, kind, targets,
        rocm_version AS "rocmVersion", llvm_major AS "llvmMajor", pass, tool, opt_level AS "optLevel"`;
    const comment = { ...derived, id, issueNumber, authorId: viewer.id, createdAt, imported: false, revision: 0 };
    await writeTogether(tx, commentWrites([{ ...comment, submissionKey: key }]));
    await claimDraftFiles(tx, viewer, attachments, { issueNumber, commentId: id });
    if (report) await addReportedSighting(tx, comment, report.facts);

    if (attachments.length > 0 || bearsOnFacts(derived.bearing, issue, viewer.id)) await refreshFacts(tx, issueNumber);
    else if (derived.observations.length > 0 || report) await settle(tx, issueNumber);
    await returnToTriage(tx, viewer, issue);
    await recordBackReferences(tx, viewer, issueNumber, body.text);
    await afterIssueChange(tx, viewer, issueNumber, { commentId: comment.id, body: body.text });
    await alongside?.(tx);
    return comment;
  });
  return { ...toCommentRecord(comment, viewer.login), masked: body.masked };
}
