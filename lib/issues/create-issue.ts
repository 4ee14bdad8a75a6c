import { z } from "zod";
import { requireSignedIn, type Viewer } from "@/lib/accounts/actor";
import { lockTracker } from "@/lib/accounts/tracker";
import { claimDraftFiles } from "@/lib/attachments/draft-files";
import { db, type Transaction } from "@/lib/db/client";
import { PREPARED } from "@/lib/db/prepared";
import { correctionsSchema } from "@/lib/facts/corrections";
import { refreshFacts } from "@/lib/facts/refresh-facts";
import { parseInput } from "@/lib/parse-input";
import { markRegression } from "@/lib/regressions/mark-regression";
import { afterIssueChange } from "@/lib/routing/after-issue-change";
import { recordBackReferences } from "./back-references";
import { type DerivedIssue, deriveIssue } from "./derive-issue";
import { insertIssues } from "./insert-issues";
import { issuePatchSchema } from "./issue-patch";
import {
  draftFilesSchema,
  type Masked,
  maskedIn,
  ownKey,
  reportSchema,
  submissionKeySchema,
  titleSchema,
} from "./post-fields";
import { applyPatch } from "./update-issue";

export const newIssueSchema = z.strictObject({
  title: titleSchema,
  body: reportSchema.prefault(""),
  confidential: z.boolean().default(false),
  facts: correctionsSchema.default({}),
  attachments: draftFilesSchema,
  submissionKey: submissionKeySchema,
  ...issuePatchSchema.pick({ labels: true, assignees: true, milestone: true }).shape,
});

const UNRESOLVED = { stateReason: null, duplicateOf: null, regressionOf: null, fixedInRocm: null, fixedInLlvm: null };

export interface PreparedIssue extends Masked {
  derived: DerivedIssue;
  confidential: boolean;
  /** Returns its number. */
  insert(tx: Transaction): Promise<number>;
}

/** Checks and analyses a new issue, which is slow, before any transaction. */
export function prepareIssue(viewer: Viewer, input: unknown): PreparedIssue {
  requireSignedIn(viewer);
  const { title, body, confidential, facts, attachments, submissionKey, ...triage } = parseInput(newIssueSchema, input);
  const key = ownKey(viewer, submissionKey);
  const derived = deriveIssue({ title: title.text, body: body.text, corrections: facts, comments: [] });

  const insert = async (tx: Transaction): Promise<number> => {
    if (key) {
      // The second click of a double click waits here until the first has committed.
      await lockTracker(tx);
      const earlier = await tx.report.findFirst({ where: { submissionKey: key }, select: { issueNumber: true } });
      if (earlier) return earlier.issueNumber;
    }
    const [{ number }] = await tx.$queryRaw<[{ number: number }]>`${PREPARED}
      UPDATE tracker SET last_issue_number = last_issue_number + 1 RETURNING last_issue_number AS number`;
    await insertIssues(tx, [
      {
        derived,
        issue: { number, authorId: viewer.id, confidential, createdAt: new Date() },
        report: { submissionKey: key },
        comments: [],
      },
    ]);
    if (attachments.length > 0) {
      await claimDraftFiles(tx, viewer, attachments, { issueNumber: number, commentId: null });
      await refreshFacts(tx, number);
    } else if (derived.profile.crashes.length > 0) {
      await markRegression(tx, { number, ...UNRESOLVED });
    }
    if (Object.keys(triage).length > 0) await applyPatch(tx, viewer, number, triage);
    await recordBackReferences(tx, viewer, number, body.text);
    await afterIssueChange(tx, viewer, number, { commentId: null, body: body.text });
    return number;
  };
  return { derived, confidential, insert, masked: maskedIn(title, body) };
}

export async function createIssue(viewer: Viewer, input: unknown): Promise<{ number: number } & Masked> {
  const { insert, masked } = prepareIssue(viewer, input);
  return { number: await db().$transaction(insert), masked };
}
