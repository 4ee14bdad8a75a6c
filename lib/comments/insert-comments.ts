import type { Transaction } from "@/lib/db/client";
import type { Comment, Sighting } from "@/lib/db/generated/client";
import { rowWrites } from "@/lib/db/insert-rows";
import type { Write } from "@/lib/db/write-together";
import type { DerivedComment } from "@/lib/issues/derive-issue";
import { searchWrites } from "@/lib/search/index-texts";
import { type SightingRow, sightingRows } from "@/lib/sightings/sighting-rows";

export type CommentColumns = Pick<Comment, "id" | "authorId" | "createdAt" | "imported"> &
  Partial<Pick<Comment, "submissionKey">>;

export interface NewComment extends CommentColumns, DerivedComment {
  issueNumber: number;
  /** For a new issue, whose facts nobody refreshes. */
  isOtherFailure?: boolean;
}

/** In rising order. */
export async function takeCommentIds(tx: Transaction, count: number): Promise<number[]> {
  const [{ ids }] = await tx.$queryRaw<[{ ids: number[] }]>`
    SELECT ARRAY(SELECT nextval('comments_id_seq')::int FROM generate_series(1, ${count}::int) ORDER BY 1) AS ids`;
  return ids;
}

export function commentSightings(
  comment: NewComment,
): (SightingRow & Pick<Sighting, "createdAt" | "dismissed" | "ofOtherFailure">)[] {
  const { id: commentId, issueNumber, authorId, createdAt, observations, isOtherFailure = false } = comment;
  const rows = sightingRows(observations, { issueNumber, source: "comment", authorId, commentId });
  return rows.map((row) => {
    const dismissed = isOtherFailure && row.outcome === "fails";
    return { ...row, createdAt, dismissed, ofOtherFailure: dismissed };
  });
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
