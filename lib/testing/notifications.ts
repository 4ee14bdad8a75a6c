import type { Actor } from "../accounts/actor";
import { db } from "../db/client";
import { ACTIVITY_COLUMNS, type ActivityRow, describeActivity } from "../notifications/describe-activity";
import { dispatchSome } from "../notifications/dispatch";

/** Does what the server's dispatcher would. */
export async function dispatchAll(): Promise<void> {
  while (await dispatchSome());
}

/** All that a person has been sent about an issue, oldest first, as "reason: what happened". */
export async function toldOf(person: Actor, number: number): Promise<string[]> {
  await dispatchAll();
  const rows = await db().$queryRaw<(ActivityRow & { reason: string })[]>`
    SELECT n.reason, ${ACTIVITY_COLUMNS}
    FROM notifications n JOIN activities act ON act.id = n.activity_id LEFT JOIN events e ON e.id = act.event_id
    WHERE n.user_id = ${person.id} AND n.issue_number = ${number} ORDER BY act.id`;
  return rows.map((row) => `${row.reason}: ${describeActivity(row)}`);
}
