import { z } from "zod";
import { type Actor, requireSignedIn, type Viewer } from "@/lib/accounts/actor";
import { db } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import { PREPARED } from "@/lib/db/prepared";
import type { CloseReason } from "@/lib/issues/close-reasons";
import { idSchema, parseInput } from "@/lib/parse-input";
import { ACTIVITY_COLUMNS, type ActivityRow, activityPath, describeActivity } from "./describe-activity";
import { readableNotifications } from "./readable";
import type { Reason } from "./reasons";

const ROWS_PER_PAGE = 50;
const KEPT_DAYS = 180;

interface Head {
  /** Of the latest activity. */
  activityId: number;
  number: number;
  title: string;
  stateReason: CloseReason | null;
  confidential: boolean;
  reason: Reason;
  /** The name of the label or search that is the reason. */
  source: string | null;
  unread: boolean;
}

export interface InboxRow extends Head {
  what: string;
  path: string;
  happenedAt: Date;
}

export interface Inbox {
  rows: InboxRow[];
  /** The `before` of the next page. */
  older: number | null;
}

function ownReadable(reader: Actor): Prisma.Sql {
  return Prisma.sql`n.user_id = ${reader.id} AND ${readableNotifications(reader)}`;
}

/** One row for each issue, the latest first. */
export async function getInbox(
  viewer: Viewer,
  { onlyUnread = false, before }: { onlyUnread?: boolean; before?: number } = {},
): Promise<Inbox> {
  requireSignedIn(viewer);
  const found = await db().$queryRaw<(Head & ActivityRow)[]>`
    SELECT act.id AS "activityId", i.number, i.title, i.state_reason AS "stateReason", i.confidential, latest.unread,
      ${ACTIVITY_COLUMNS},
      CASE WHEN EXISTS (
        SELECT 1 FROM notifications n
        WHERE n.user_id = ${viewer.id} AND n.issue_number = i.number AND n.unread AND n.reason = 'mention'
      ) THEN 'mention' ELSE latest.reason END AS reason,
      CASE latest.reason
        WHEN 'search' THEN (
          SELECT min(s.name) FROM search_matches m JOIN saved_searches s ON s.id = m.search_id
          WHERE m.issue_number = i.number AND s.user_id = ${viewer.id})
        WHEN 'label' THEN (
          SELECT min(l.name) FROM issue_labels JOIN label_follows f USING (label_id) JOIN labels l ON l.id = label_id
          WHERE issue_number = i.number AND f.user_id = ${viewer.id})
      END AS source
    FROM (
      SELECT * FROM notifications candidate
      WHERE user_id = ${viewer.id} AND (unread OR ${!onlyUnread}::boolean)
        AND (${before ?? null}::int IS NULL OR activity_id < ${before ?? null}::int)
        AND activity_id = (
          SELECT max(n.activity_id) FROM notifications n
          WHERE n.issue_number = candidate.issue_number AND ${ownReadable(viewer)})
      ORDER BY activity_id DESC LIMIT ${ROWS_PER_PAGE + 1}
    ) latest
    JOIN activities act ON act.id = latest.activity_id
    JOIN issues i ON i.number = latest.issue_number
    LEFT JOIN events e ON e.id = act.event_id
    ORDER BY act.id DESC`;
  const rows = found.slice(0, ROWS_PER_PAGE).map((row): InboxRow => {
    const { kind, actor, rule, commentId, change, ...head } = row;
    const source = row.reason === "mention" ? null : row.source;
    return { ...head, source, what: describeActivity(row), path: activityPath(row.number, row) };
  });
  return { rows, older: found.length > ROWS_PER_PAGE ? (rows.at(-1)?.activityId ?? null) : null };
}

/** For the bell, on every page. */
export async function hasUnread(viewer: Viewer): Promise<boolean> {
  if (!viewer) return false;
  return (
    (await db()
      .$executeRaw`${PREPARED}SELECT 1 FROM notifications n WHERE n.unread AND ${ownReadable(viewer)} LIMIT 1`) > 0
  );
}

export const readingSchema = z.strictObject({ upTo: idSchema, issueNumber: idSchema.optional() });
/** `upTo` is the latest activity that the reader was shown: what came after it stays unread. */
export type Reading = z.input<typeof readingSchema>;

export async function markRead(viewer: Viewer, input: unknown): Promise<void> {
  requireSignedIn(viewer);
  const { upTo, issueNumber } = parseInput(readingSchema, input);
  await db().notification.updateMany({
    where: { userId: viewer.id, issueNumber, unread: true, activityId: { lte: upTo } },
    data: { unread: false },
  });
}

export async function deleteOldNotifications(): Promise<void> {
  await db().$executeRaw`DELETE FROM activities WHERE created_at < now() - make_interval(days => ${KEPT_DAYS})`;
}
