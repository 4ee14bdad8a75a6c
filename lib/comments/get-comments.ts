import type { Viewer } from "@/lib/accounts/actor";
import { db } from "@/lib/db/client";
import { decodeCursor, encodeCursor, type Page, type PageRequest } from "@/lib/db/cursor";
import { type Comment, Prisma } from "@/lib/db/generated/client";
import { pageOfTexts, type SizedText } from "@/lib/db/page-of-texts";
import { readableComments, requireVisibleIssue } from "@/lib/issues/visibility";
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
  request: PageRequest,
): Promise<Page<CommentRecord>> {
  await requireVisibleIssue(viewer, issueNumber);
  const after = request.cursor ? decodeCursor(idSchema, request.cursor) : 0;
  const { items, next } = await pageOfTexts(request, async ({ limit }, selectText) => {
    const rows = await db().$queryRaw<(CommentRecord & SizedText)[]>`
      SELECT c.id, u.login AS author, ${selectText(Prisma.raw("c.body"))}, c.revision, c.hidden, c.created_at AS "createdAt"
      FROM comments c JOIN users u ON u.id = c.author_id
      WHERE c.issue_number = ${issueNumber} AND c.id > ${after} AND ${readableComments(viewer)}
      ORDER BY c.id LIMIT ${limit + 1}`;
    return { items: rows.slice(0, limit), next: rows.length > limit ? encodeCursor(rows[limit - 1]?.id) : null };
  });
  return { items: items.map((comment) => toCommentRecord(comment, comment.author)), next };
}
