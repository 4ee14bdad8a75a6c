import { AsyncLocalStorage } from "node:async_hooks";
import { Prisma } from "@/lib/db/generated/client";
import type { ActivityKind } from "@/lib/db/generated/enums";

const silenced = new AsyncLocalStorage<true>();

/** Nobody is told of what `work` does. Rules still apply. */
export function withoutNotifying<Value>(work: () => Promise<Value>): Promise<Value> {
  return silenced.run(true, work);
}

export interface NewActivity {
  issueNumber: number;
  kind: ActivityKind;
  actorId: number | null;
  commentId?: number | null;
  mentioned?: number[];
}

/** SQL and not a call, so that it can ride on a statement that the change makes anyway. */
export function insertActivity({
  issueNumber,
  kind,
  actorId,
  commentId = null,
  mentioned = [],
}: NewActivity): Prisma.Sql {
  return Prisma.sql`
    INSERT INTO activities (issue_number, kind, actor_id, comment_id, mentioned)
    SELECT ${issueNumber}::int, ${kind}::activity_kind, ${actorId}::int, ${commentId}::int, ${mentioned}::int[]
    WHERE ${!silenced.getStore()}::boolean`;
}

/** The same for the events in `recorded`. */
export function insertEventActivities(actorId: number | null): Prisma.Sql {
  return Prisma.sql`
    INSERT INTO activities (issue_number, kind, actor_id, event_id)
    SELECT issue_number, 'event', ${actorId}::int, id FROM recorded WHERE ${!silenced.getStore()}::boolean`;
}
