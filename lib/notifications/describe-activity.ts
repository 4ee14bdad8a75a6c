import { Prisma } from "@/lib/db/generated/client";
import type { ActivityKind } from "@/lib/db/generated/enums";
import type { IssueChange } from "@/lib/issues/changes";
import { noticeOf } from "./change-notices";

export interface ActivityRow {
  kind: ActivityKind;
  actor: string | null;
  rule: string | null;
  commentId: number | null;
  change: IssueChange | null;
  happenedAt: Date;
}

/** An ActivityRow, from the activity `act` and its event `e`. */
export const ACTIVITY_COLUMNS = Prisma.sql`
  act.kind::text, (SELECT login FROM users WHERE id = act.actor_id) AS actor, e.rule,
  act.comment_id AS "commentId", e.change, act.created_at AS "happenedAt"`;

export function describeActivity({ kind, actor, rule, commentId, change }: ActivityRow): string {
  const who = rule === null ? actor : `The rule “${rule}”`;
  if (change) return `${who} ${noticeOf(change)?.wording ?? "changed this"}`;
  if (kind === "posted") return `${who} ${commentId === null ? "opened this" : "commented"}`;
  if (kind === "mentioned") return `${who} mentioned you in an edit`;
  return "This came to match your search";
}

export function activityPath(issueNumber: number, { commentId }: ActivityRow): string {
  return `/issues/${issueNumber}${commentId === null ? "" : `#comment-${commentId}`}`;
}
