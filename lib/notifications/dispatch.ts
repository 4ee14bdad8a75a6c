import { ACTOR_FIELDS, type Actor } from "@/lib/accounts/actor";
import { db, type Transaction } from "@/lib/db/client";
import type { IssueChange } from "@/lib/issues/changes";
import { visibleIssues } from "@/lib/issues/visibility";
import { enqueue } from "@/lib/jobs/queue";
import { type Match, matchFollowedSearches } from "@/lib/saved-searches/match-followed-searches";
import { settings } from "@/lib/settings";
import { noticeOf } from "./change-notices";
import { type Chosen, chooseNotifications, type PendingActivity } from "./choose-notifications";
import { selectTies, type Tie } from "./followers";
import { readableNotifications } from "./readable";

/** Small, because on the embedded database everyone waits for this transaction. */
const BATCH = 50;

interface Batch {
  activities: PendingActivity[];
  ties: Tie[];
  newMatches: Match[];
}

async function takeActivities(tx: Transaction): Promise<PendingActivity[]> {
  // Processes take turns, so that an issue comes to match a search once.
  const [{ isOurs }] = await tx.$queryRaw<[{ isOurs: boolean }]>`
    SELECT pg_try_advisory_xact_lock(hashtext('dispatch')) AS "isOurs"`;
  if (!isOurs) return [];
  const rows = await tx.$queryRaw<(Omit<PendingActivity, "notice"> & { change: IssueChange | null })[]>`
    UPDATE activities SET pending = false
    WHERE id = ANY(ARRAY(SELECT id FROM activities WHERE pending ORDER BY id LIMIT ${BATCH} FOR UPDATE SKIP LOCKED))
    RETURNING id, issue_number AS "issueNumber", kind::text, actor_id AS "actorId", mentioned,
      (SELECT change FROM events WHERE events.id = event_id) AS change`;
  return rows.map(({ change, ...row }) => ({ ...row, notice: change && noticeOf(change) })).sort((a, b) => a.id - b.id);
}

/** An issue that someone may not see passes them on to no original. */
async function visibleTies(tx: Transaction, user: Actor, ties: Tie[]): Promise<Tie[]> {
  const duplicates = ties.filter(({ via, issueNumber }) => via !== issueNumber).map(({ via }) => via);
  if (duplicates.length === 0) return ties;
  const visible = await tx.$queryRaw<{ number: number }[]>`
    SELECT i.number FROM issues i WHERE i.number = ANY(${duplicates}::int[]) AND ${visibleIssues(user)}`;
  return ties.filter(({ via, issueNumber }) => via === issueNumber || visible.some(({ number }) => number === via));
}

async function chooseFor(tx: Transaction, user: Actor, { activities, ties, newMatches }: Batch): Promise<Chosen[]> {
  const own = await visibleTies(
    tx,
    user,
    ties.filter(({ userId }) => userId === user.id),
  );
  return [...new Set(activities.map(({ issueNumber }) => issueNumber))].flatMap((number) => {
    const isHere = ({ issueNumber }: { issueNumber: number }): boolean => issueNumber === number;
    const isNewMatch = newMatches.some((match) => isHere(match) && match.userId === user.id);
    return chooseNotifications(activities.filter(isHere), { user, ties: own.filter(isHere), isNewMatch });
  });
}

async function notify(tx: Transaction, user: Actor & { email: string | null }, chosen: Chosen[]): Promise<void> {
  if (chosen.length === 0) return;
  const rows = chosen.map(({ activity: { id, issueNumber, notice }, reason }) => ({
    activity_id: id,
    issue_number: issueNumber,
    related_issue: notice?.relatedIssue,
    attachment_id: notice?.attachmentId,
    reason,
  }));
  const stored = await tx.$queryRaw<{ activityId: number }[]>`
    INSERT INTO notifications (user_id, activity_id, issue_number, related_issue, attachment_id, reason)
    SELECT ${user.id}::int, n.* FROM json_to_recordset(${JSON.stringify(rows)}::json)
      AS n (activity_id int, issue_number int, related_issue int, attachment_id int, reason text)
    WHERE ${readableNotifications(user)}
    RETURNING activity_id AS "activityId"`;
  if (!settings().mail || !user.email) return;
  // A job for each mail, so that one that fails neither holds up nor repeats another.
  for (const { activityId } of stored) await enqueue(tx, "send-mail", { userId: user.id, activityId });
}

async function dispatchBatch(tx: Transaction): Promise<number> {
  const activities = await takeActivities(tx);
  if (activities.length === 0) return 0;
  const numbers = [...new Set(activities.map(({ issueNumber }) => issueNumber))];
  // Ties come first, so that the change with which an issue leaves a search is still told.
  const earlierTies = await tx.$queryRaw<Tie[]>(selectTies(numbers));
  const newMatches = await matchFollowedSearches(tx, numbers);
  const ties = earlierTies.concat(
    newMatches.map((match): Tie => ({ ...match, reason: "search", via: match.issueNumber, label: null })),
  );
  const ids = [...ties.map(({ userId }) => userId), ...activities.flatMap(({ mentioned }) => mentioned)];
  const logins = activities.flatMap(({ notice }) => notice?.to?.logins ?? []);
  const users = await tx.user.findMany({
    where: { disabledAt: null, OR: [{ id: { in: [...new Set(ids)] } }, { login: { in: logins } }] },
    select: { ...ACTOR_FIELDS, email: true },
  });
  for (const user of users) await notify(tx, user, await chooseFor(tx, user, { activities, ties, newMatches }));
  await tx.$executeRaw`
    DELETE FROM activities a WHERE id = ANY(${activities.map(({ id }) => id)}::int[])
      AND NOT EXISTS (SELECT 1 FROM notifications WHERE activity_id = a.id)`;
  return activities.length;
}

/** Turns the oldest pending activities into notifications and mail jobs. True if more may be waiting. */
export async function dispatchSome(): Promise<boolean> {
  if ((await db().$executeRaw`SELECT 1 FROM activities WHERE pending LIMIT 1`) === 0) return false;
  return (await db().$transaction(dispatchBatch)) === BATCH;
}
