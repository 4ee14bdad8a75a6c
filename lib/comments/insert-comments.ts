import type { Transaction } from "@/lib/db/client";
import type { Comment } from "@/lib/db/generated/client";
import { rowWrites } from "@/lib/db/insert-rows";
import type { Write } from "@/lib/db/write-together";
import type { DerivedComment } from "@/lib/issues/derive-issue";
import { searchWrites } from "@/lib/search/index-texts";
import { type SightingRow, sightingRows } from "@/lib/sightings/sighting-rows";

export type CommentColumns = Pick<Comment, "id" | "authorId" | "createdAt" | "imported"> &
  Partial<Pick<Comment, "submissionKey">>;

export type NewComment = CommentColumns & DerivedComment & { issueNumber: number; isOtherFailure: boolean };

/** In rising order. */
export async function takeCommentIds(tx: Transaction, count: number): Promise<number[]> {
  const [{ ids }] = await tx.$queryRaw<[{ ids: number[] }]>`
    SELECT ARRAY(SELECT nextval('comments_id_seq')::int FROM generate_series(1, ${count}::int) ORDER BY 1) AS ids`;
  return ids;
}

export function commentSightings(comment: NewComment): (SightingRow & { createdAt: Date })[] {
  const { id: commentId, issueNumber, authorId, createdAt, observations, isOtherFailure } = comment;
  const rows = sightingRows(observations, { issueNumber, source: "comment", authorId, commentId }, isOtherFailure);
  return rows.map((row) => ({ ...row, createdAt }));
}

/** Comments of any issues, with their search rows and sightings. The caller sees to facts and counts. */
export function commentWrites(comments: NewComment[]): Write[] {
  return [
    ...rowWrites(
      "comments",
      comments.map(({ observations, search, bearing, isOtherFailure, ...columns }) => columns),
    ),
    ...searchWrites(comments.map(({ id, issueNumber, search }) => ({ issueNumber, commentId: id, ...search }))),
    ...rowWrites("sightings", comments.flatMap(commentSightings)),
  ];
}
