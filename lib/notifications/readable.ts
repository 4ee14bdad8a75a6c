import { type Actor, isMaintainer } from "@/lib/accounts/actor";
import { Prisma } from "@/lib/db/generated/client";
import { visibleAttachments, visibleIssues, visibleRegressions } from "@/lib/issues/visibility";

/** Whether the reader may now see all that the notification `n` tells of. Every read and every send asks this. */
export function readableNotifications(reader: Actor): Prisma.Sql {
  if (isMaintainer(reader)) return Prisma.sql`TRUE`;
  // Scalar subqueries, which the planner takes as they are: as joins, they take longer to plan than to run.
  return Prisma.sql`((
    SELECT ${visibleIssues(reader)} AND (n.attachment_id IS NULL
      OR (SELECT ${visibleAttachments(reader)} FROM attachments a WHERE a.id = n.attachment_id))
    FROM issues i WHERE i.number = n.issue_number
  ) AND (n.related_issue IS NULL OR (
    SELECT ${visibleRegressions(reader)} FROM events e
    WHERE e.id = (SELECT event_id FROM activities WHERE id = n.activity_id))))`;
}
