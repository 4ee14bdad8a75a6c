import type { Actor } from "@/lib/accounts/actor";
import type { FactName } from "@/lib/analysis/types";
import type { Transaction } from "@/lib/db/client";
import { toJson } from "@/lib/db/json";
import type { LabelBadge } from "@/lib/labels/labels";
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
  | { type: "milestoned"; name: string | null }
  | { type: "closed"; reason: CloseReason; duplicateOf: number | null }
  | { type: "reopened" }
  | { type: "fixed-in"; fixedIn: FixedIn | null }
  | { type: "renamed"; from: string; to: string }
  | { type: "corrected"; fact: FactName; from: string; to: string }
  | { type: "confidential"; confidential: boolean }
  | { type: "attached"; attachmentId: number }
  | { type: "comment-deleted"; author: string }
  | { type: "not-duplicate"; issue: number }
  | { type: "sighted"; observations: Observation[] }
  /** On a fixed issue: `issue`, which may be itself, shows its crash on a version that has the fix. */
  | { type: "regression"; issue: number; version: string };

/** The other issue that a change tells of, which the reader may not be allowed to know. */
export function issueNamedIn(change: IssueChange): number | null {
  if (change.type === "closed") return change.duplicateOf;
  return "issue" in change ? change.issue : null;
}

export async function recordChanges(
  tx: Transaction,
  actor: Actor,
  issueNumber: number,
  changes: IssueChange[],
): Promise<void> {
  if (changes.length === 0) return;
  await tx.event.createMany({
    data: changes.map((change) => ({ issueNumber, actorId: actor.id, change: toJson(change) })),
  });
}
