import type { Transaction } from "@/lib/db/client";
import { type PostText, storeMentions } from "@/lib/notifications/mentions";
import { insertActivity } from "@/lib/notifications/record-activity";
import { applyRules } from "./apply-rules";

/**
 * The last step of every change to an issue, under its lock: applies the routing rules, and leaves
 * word for the followers. `post` is the report or comment, if the change wrote a new one.
 */
export async function afterIssueChange(
  tx: Transaction,
  actor: { id: number } | null,
  issueNumber: number,
  post?: PostText,
): Promise<void> {
  const actorId = actor?.id ?? null;
  const activity = insertActivity({
    issueNumber,
    kind: post ? "posted" : "changed",
    actorId,
    commentId: post?.commentId,
    mentioned: post && (await storeMentions(tx, issueNumber, post)),
  });
  await applyRules(tx, issueNumber, actorId, activity);
}
