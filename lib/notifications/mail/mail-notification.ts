import { ACTOR_FIELDS, type Actor } from "@/lib/accounts/actor";
import { db } from "@/lib/db/client";
import { visibleText } from "@/lib/markdown/visible-text";
import { settings } from "@/lib/settings";
import { ACTIVITY_COLUMNS, type ActivityRow, activityPath, describeActivity } from "../describe-activity";
import { readableNotifications } from "../readable";
import { REASONS, type Reason } from "../reasons";
import { type Mail, sendMail } from "./send-mail";
import { unsubscribeUrl } from "./unsubscribe";

const EXCERPT_LENGTH = 4000;

interface Unsent extends ActivityRow {
  activityId: number;
  number: number;
  /** Mail programs start a new thread when the subject changes. */
  firstTitle: string;
  reason: Reason;
  excerpt: string | null;
}

/** Reads the text and the reader's access as they are now, which may be hours after the change. */
async function findUnsent(reader: Actor, activityId: number): Promise<Unsent | undefined> {
  const [unsent] = await db().$queryRaw<Unsent[]>`
    SELECT act.id AS "activityId", n.issue_number AS number, n.reason, ${ACTIVITY_COLUMNS},
      coalesce(
        (SELECT change->>'from' FROM events WHERE issue_number = n.issue_number AND change->>'type' = 'renamed' ORDER BY id LIMIT 1),
        (SELECT title FROM issues WHERE number = n.issue_number)
      ) AS "firstTitle",
      left(CASE
        WHEN act.comment_id IS NOT NULL THEN (SELECT body FROM comments WHERE id = act.comment_id)
        WHEN act.event_id IS NULL THEN (SELECT body FROM reports WHERE issue_number = n.issue_number)
      END, ${EXCERPT_LENGTH + 1}::int) AS excerpt
    FROM notifications n JOIN activities act ON act.id = n.activity_id LEFT JOIN events e ON e.id = act.event_id
    WHERE n.user_id = ${reader.id} AND n.activity_id = ${activityId} AND NOT n.mailed AND ${readableNotifications(reader)}
      AND NOT EXISTS (SELECT 1 FROM comments WHERE id = act.comment_id AND hidden)
      AND (n.reason = 'mention' OR NOT EXISTS (
        SELECT 1 FROM issue_follows WHERE issue_number = n.issue_number AND user_id = n.user_id AND NOT following))`;
  return unsent;
}

/** Every line is marked, so that none can pass for the tracker's own. */
function quoted(text: string): string {
  const letters = [...text];
  const shown = letters.length > EXCERPT_LENGTH ? `${letters.slice(0, EXCERPT_LENGTH).join("")}\n[…]` : text;
  return visibleText(shown)
    .trimEnd()
    .split(/\r\n|[\n\r\v\f\u0085\u2028\u2029]/)
    .map((line) => `> ${line}`)
    .join("\n");
}

function compose(unsent: Unsent, to: string, unsubscribe: string): Mail {
  const { activityId, number, firstTitle, reason, excerpt, kind, commentId, happenedAt } = unsent;
  const { url } = settings();
  const { hostname } = new URL(url);
  const thread = `<issue-${number}@${hostname}>`;
  const startsThread = kind === "posted" && commentId === null;
  return {
    to,
    date: happenedAt,
    subject: `${startsThread ? "" : "Re: "}[Icebox] ${firstTitle} (#${number})`,
    ...(startsThread
      ? { messageId: thread }
      : { messageId: `<issue-${number}.${activityId}@${hostname}>`, inReplyTo: thread, references: thread }),
    list: { unsubscribe: `${unsubscribe}/one-click` },
    headers: { "List-Unsubscribe-Post": "List-Unsubscribe=One-Click", "X-Icebox-Reason": reason },
    text: [
      `${describeActivity(unsent)}.`,
      ...(excerpt ? [quoted(excerpt)] : []),
      `${url}${activityPath(number, unsent)}`,
      `-- \nYou are told of this issue because ${REASONS[reason].because}. Replies to this mail are not read.\nUnsubscribe: ${unsubscribe}\n`,
    ].join("\n\n"),
  };
}

export async function mailNotification(userId: number, activityId: number): Promise<void> {
  const user = await db().user.findUnique({
    where: { id: userId, disabledAt: null },
    select: { ...ACTOR_FIELDS, email: true },
  });
  if (!user?.email) return;
  const unsent = await findUnsent(user, activityId);
  if (!unsent) return;
  await sendMail(compose(unsent, user.email, await unsubscribeUrl({ userId, issueNumber: unsent.number })));
  await db().notification.updateMany({ where: { userId, activityId }, data: { mailed: true } });
}
