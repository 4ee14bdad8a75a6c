import { type Actor, requireSignedIn, type Viewer } from "@/lib/accounts/actor";
import { db, type Transaction } from "@/lib/db/client";
import { enqueue } from "@/lib/jobs/queue";
import { parseInput } from "@/lib/parse-input";
import { afterIssueChange } from "@/lib/routing/after-issue-change";
import { type IssueChange, recordChanges } from "./changes";
import { editFacts, editText } from "./edit-report";
import { editFixedIn, editState } from "./edit-state";
import { editAssignees, editConfidential, editLabels, editLinks, editLocked, editMilestone } from "./edit-triage";
import { EDITED_ISSUE, type Edit, type Editing } from "./editing";
import { type IssuePatch, issuePatchSchema } from "./issue-patch";
import { type Masked, maskedIn } from "./post-fields";
import { settle, settleOriginal } from "./settle";
import { lockVisibleIssue } from "./visibility";

const EDITS: Edit[] = [
  editText,
  editFacts,
  editLabels,
  editAssignees,
  editMilestone,
  editConfidential,
  editLocked,
  editLinks,
  editState,
  editFixedIn,
];

/** These change what an issue gives to its original, or what counts as a regression. */
const UNSETTLING: IssueChange["type"][] = ["closed", "reopened", "fixed-in", "confidential"];

export async function applyPatch(tx: Transaction, actor: Actor, number: number, patch: IssuePatch): Promise<void> {
  // Two issues marked as duplicates of each other at once take turns here, before either is locked.
  if (patch.duplicateOf) await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('duplicates'))`;
  await lockVisibleIssue(tx, actor, number);
  const issue = (await tx.issue.findUniqueOrThrow({ where: { number }, include: EDITED_ISSUE })) as Editing["issue"];
  const types: IssueChange["type"][] = [];
  for (const edit of EDITS) {
    const result = await edit({ tx, actor, issue, patch });
    if (!result) continue;
    await tx.issue.update({
      where: { number },
      data: { ...result.data, updatedAt: new Date() },
      select: { number: true },
    });
    await recordChanges(tx, actor, number, result.changes);
    types.push(...result.changes.map(({ type }) => type));
  }
  if (types.some((type) => UNSETTLING.includes(type))) {
    await settle(tx, number);
    if (issue.duplicateOf !== null) await settleOriginal(tx, issue.duplicateOf);
    if (types.includes("fixed-in") || issue.fixedInRocm || issue.fixedInLlvm)
      await enqueue(tx, "recheck-regressions", { fixed: number });
  }
  await afterIssueChange(tx, actor, number);
}

/** Applies the whole patch or, if any part is refused, none of it. */
export async function updateIssue(viewer: Viewer, number: number, input: unknown): Promise<Masked> {
  requireSignedIn(viewer);
  const patch = parseInput(issuePatchSchema, input);
  await db().$transaction((tx) => applyPatch(tx, viewer, number, patch));
  return { masked: maskedIn(patch.title, patch.body) };
}
