import type { Transaction } from "@/lib/db/client";
import type { Comment } from "@/lib/db/generated/client";
import { insertRows } from "@/lib/db/insert-rows";
import type { DerivedComment } from "@/lib/issues/derive-issue";
import { writeSearchRows } from "@/lib/search/index-texts";
import { type SightingRow, sightingRows } from "@/lib/sightings/sighting-rows";

export type CommentColumns = Pick<Comment, "id" | "authorId" | "createdAt" | "imported">;

export type NewComment = CommentColumns & DerivedComment & { issueNumber: number };

/** In rising order. */
export async function takeCommentIds(tx: Transaction, count: number): Promise<number[]> {
  const [{ ids }] = await tx.$queryRaw<[{ ids: number[] }]>`
    SELECT ARRAY(SELECT nextval('comments_id_seq')::int FROM generate_series(1, ${count}::int) ORDER BY 1) AS ids`;
  return ids;
}

export function commentSightings(comment: NewComment): (SightingRow & { createdAt: Date })[] {
  const { id: commentId, issueNumber, authorId, createdAt, observations } = comment;
  const rows = sightingRows(observations, { issueNumber, source: "comment", authorId, commentId });
  return rows.map((row) => ({ ...row, createdAt }));
}

/** Writes comments of any issues with their search rows. The caller sees to sightings, facts and counts. */
export async function insertComments(tx: Transaction, comments: NewComment[]): Promise<void> {
  await insertRows(
    tx,
    "comments",
    comments.map(({ observations, search, ...columns }) => columns),
  );
  await writeSearchRows(
    tx,
    comments.map(({ id, issueNumber, search }) => ({ issueNumber, commentId: id, ...search })),
  );
}
