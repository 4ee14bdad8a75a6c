import type { Viewer } from "@/lib/accounts/actor";
import { db } from "@/lib/db/client";
import { decodeCursor, encodeCursor, type Page, type PageRequest } from "@/lib/db/cursor";
import type { Comment } from "@/lib/db/generated/client";
import { requireVisibleIssue, visibleComments } from "@/lib/issues/visibility";
import { idSchema } from "@/lib/parse-input";

export const COMMENT_FIELDS = { id: true, body: true, revision: true, hidden: true, createdAt: true } as const;
type CommentFields = Pick<Comment, keyof typeof COMMENT_FIELDS>;

export interface CommentRecord extends CommentFields {
  author: string;
}

export function toCommentRecord(
  { id, body, revision, hidden, createdAt }: CommentFields,
  author: string,
): CommentRecord {
  return { id, author, body, revision, hidden, createdAt };
}

/** Oldest first. */
export async function findComments(
  viewer: Viewer,
  issueNumber: number,
  { cursor, limit }: PageRequest,
): Promise<Page<CommentRecord>> {
  await requireVisibleIssue(viewer, issueNumber);
  const comments = await db().comment.findMany({
    where: { ...visibleComments(viewer), issueNumber, id: { gt: cursor ? decodeCursor(idSchema, cursor) : 0 } },
    select: { ...COMMENT_FIELDS, author: { select: { login: true } } },
    orderBy: { id: "asc" },
    take: limit + 1,
  });
  const items = comments.slice(0, limit).map((comment) => toCommentRecord(comment, comment.author.login));
  return { items, next: comments.length > limit ? encodeCursor(items.at(-1)?.id) : null };
}
