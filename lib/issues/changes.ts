import type { Actor } from "@/lib/accounts/actor";
import type { FactName } from "@/lib/analysis/types";
import type { Transaction } from "@/lib/db/client";
import { toJson } from "@/lib/db/json";
import { PREPARED } from "@/lib/db/prepared";
import type { LabelBadge } from "@/lib/labels/labels";
import { insertEventActivities } from "@/lib/notifications/record-activity";
import { rememberRemovals } from "@/lib/routing/remember-removals";
import type { Observation } from "@/lib/sightings/observations";
import type { CloseReason } from "./close-reasons";

export interface FixedIn {
  rocm: string | null;
  llvm: string | null;
  commit: string | null;
}

/** A timeline entry. It holds names, not ids, so that it stays true after a rename or a deletion. */
export type IssueChange =
  | { type: "labeled"; added: LabelBadge[]; removed: LabelBadge[] }
  | { type: "assigned"; added: string[]; removed: string[] }
  | { type: "notified"; login: string }
  | { type: "milestoned"; name: string | null }
  | { type: "closed"; reason: CloseReason; duplicateOf: number | null }
  | { type: "reopened" }
  | { type: "fixed-in"; fixedIn: FixedIn | null }
  | { type: "renamed"; from: string; to: string }
  /** A value is empty if the fact was unknown, and null if it is not quoted. */
  | { type: "corrected"; fact: FactName; from: string | null; to: string | null }
  | { type: "confidential"; confidential: boolean }
  | { type: "attached"; attachmentId: number }
  | { type: "comment-deleted"; author: string }
  | { type: "not-duplicate"; issue: number }
  | { type: "locked"; locked: boolean }
  | { type: "linked"; added: string[]; removed: string[] }
  | { type: "referenced"; issue: number }
  | { type: "comment-hidden"; hidden: boolean; author: string }
  | { type: "revision-deleted" }
  | { type: "event-deleted" }
  /** A private repository's commit comes without its subject and author. */
  | { type: "committed"; url: string; subject: string | null; author: string | null }
  | { type: "sighted"; observations: Observation[] }
  /** On a fixed issue: `issue`, which may be itself, shows its crash on a version that has the fix. */
  | { type: "regression"; issue: number; version: string };

/** The other issue that a change tells of, which the reader may not be allowed to know. */
export function issueNamedIn(change: IssueChange): number | null {
  if (change.type === "closed") return change.duplicateOf;
  return "issue" in change ? change.issue : null;
}

/** A routing rule, by its name, with the person whose change set it off. */
export interface ActingRule {
  rule: string;
  causeId: number | null;
}

export async function recordChanges(
  tx: Transaction,
  actor: Actor | ActingRule,
  issueNumber: number,
  changes: IssueChange[],
): Promise<void> {
  if (changes.length === 0) return;
  const [actorId, rule, causeId] = "rule" in actor ? [null, actor.rule, actor.causeId] : [actor.id, null, actor.id];
  await tx.$executeRaw`${PREPARED}
    WITH recorded AS (
      INSERT INTO events (issue_number, actor_id, rule, change, created_at)
      SELECT ${issueNumber}::int, ${actorId}::int, ${rule}::text, change, ${new Date()}::timestamptz
      FROM jsonb_array_elements(${JSON.stringify(toJson(changes))}::jsonb) AS change
      RETURNING id, issue_number
    )
    ${insertEventActivities(causeId)}`;
  await rememberRemovals(tx, issueNumber, changes);
}
