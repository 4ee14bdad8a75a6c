import type { Actor } from "@/lib/accounts/actor";
import type { Transaction } from "@/lib/db/client";
import { PREPARED } from "@/lib/db/prepared";
import { recordChanges } from "@/lib/issues/changes";
import type { IssueAccess } from "@/lib/issues/visibility";
import type { LabelBadge } from "@/lib/labels/labels";
import { NEEDS_INFO } from "./triage-labels";

/** When the reporter answers, by a comment, an edit or a file, the issue stops waiting for them. */
export async function returnToTriage(tx: Transaction, actor: Actor, { number, authorId }: IssueAccess): Promise<void> {
  if (actor.id !== authorId) return;
  const removed = await tx.$queryRaw<LabelBadge[]>`${PREPARED}
    DELETE FROM issue_labels il USING labels l
    WHERE il.issue_number = ${number} AND l.id = il.label_id AND l.key = ${NEEDS_INFO} RETURNING l.name, l.color`;
  if (removed.length > 0) await recordChanges(tx, actor, number, [{ type: "labeled", added: [], removed }]);
}
