import { z } from "zod";
import { requireSignedIn, type Viewer } from "@/lib/accounts/actor";
import { db } from "@/lib/db/client";
import { PREPARED } from "@/lib/db/prepared";
import { Refusal } from "@/lib/errors";
import { requireVisibleIssue, visibleIssues } from "@/lib/issues/visibility";
import { idSchema, parseInput } from "@/lib/parse-input";
import { reasonsToFollow, selectTies, type Tie } from "./followers";
import { readableNotifications } from "./readable";
import { type Reason, strongest } from "./reasons";

export interface Following {
  /** Null when the viewer does not follow the issue. */
  reason: Reason | null;
  /** The latest activity of the issue that the viewer has not read. */
  latestUnread: number | null;
}

export async function getFollowing(viewer: Viewer, number: number): Promise<Following | null> {
  if (!viewer) return null;
  const [{ ties, latestUnread }] = await db().$queryRaw<
    [{ ties: Tie[] | null; latestUnread: number | null }]
  >`${PREPARED}
    SELECT
      (
        SELECT json_agg(t) FROM (${selectTies([number])}) t
        WHERE t."userId" = ${viewer.id} AND (SELECT ${visibleIssues(viewer)} FROM issues i WHERE i.number = t.via)
      ) AS ties,
      (
        SELECT max(n.activity_id) FROM notifications n
        WHERE n.user_id = ${viewer.id} AND n.issue_number = ${number} AND n.unread AND ${readableNotifications(viewer)}
      ) AS "latestUnread"`;
  return { reason: strongest(reasonsToFollow(ties ?? [])), latestUnread };
}

/** Checks no access. It does nothing if the issue is gone. */
export async function unsafeFollowIssue(userId: number, number: number, following: boolean): Promise<void> {
  await db().$executeRaw`
    INSERT INTO issue_follows (issue_number, user_id, following)
    SELECT number, ${userId}::int, ${following}::boolean FROM issues WHERE number = ${number}
    ON CONFLICT (issue_number, user_id) DO UPDATE SET following = excluded.following`;
}

export async function followIssue(viewer: Viewer, number: number, following: boolean): Promise<void> {
  requireSignedIn(viewer);
  await requireVisibleIssue(viewer, number);
  await unsafeFollowIssue(viewer.id, number, parseInput(z.boolean(), following));
}

export async function followLabel(viewer: Viewer, labelId: number, following: boolean): Promise<void> {
  requireSignedIn(viewer);
  const follow = { labelId: parseInput(idSchema, labelId), userId: viewer.id };
  if (!(await db().label.findUnique({ where: { id: labelId } }))) throw new Refusal("not-found", "This label is gone.");
  if (following) await db().labelFollow.createMany({ data: follow, skipDuplicates: true });
  else await db().labelFollow.deleteMany({ where: follow });
}

/** Null for a visitor, who can follow nothing. */
export async function followedLabelIds(viewer: Viewer): Promise<number[] | null> {
  if (!viewer) return null;
  return (await db().labelFollow.findMany({ where: { userId: viewer.id } })).map(({ labelId }) => labelId);
}
