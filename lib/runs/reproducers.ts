import { requireMaintainer, type Viewer } from "@/lib/accounts/actor";
import { findAttachments } from "@/lib/attachments/get-attachments";
import { db } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import { requireVisibleIssue } from "@/lib/issues/visibility";
import type { ProgramBlock } from "@/lib/markdown/program-blocks";
import { programBlocks } from "@/lib/markdown/render-markdown";
import type { RunSource } from "./load-input";

export type Reproducer = Omit<RunSource, "issueNumber">;

/** A hidden comment gives none, as it gives no facts. */
export async function unsafeFindBlocks(issueNumber: number): Promise<(ProgramBlock & { commentId: number | null })[]> {
  const hasFence = Prisma.sql`issue_number = ${issueNumber} AND body ~ '\`\`\`|~~~'`;
  const posts = await db().$queryRaw<{ commentId: number | null; body: string }[]>`
    SELECT NULL::int AS "commentId", body FROM reports WHERE ${hasFence}
    UNION ALL SELECT id, body FROM comments WHERE ${hasFence} AND NOT hidden
    ORDER BY 1 NULLS FIRST`;
  return posts.flatMap(({ commentId, body }) => programBlocks(body).map((block) => ({ ...block, commentId })));
}

/** All that can be run on an issue: its files, the files in its archives, and its fenced blocks. */
export async function listReproducers(viewer: Viewer, issueNumber: number): Promise<Reproducer[]> {
  requireMaintainer(viewer, "run a reproducer");
  await requireVisibleIssue(viewer, issueNumber);
  const [attachments, blocks] = await Promise.all([
    findAttachments(viewer, issueNumber),
    unsafeFindBlocks(issueNumber),
  ]);
  return [
    ...attachments.flatMap(({ id, contents }) =>
      (contents?.programs ?? []).map((path) => ({ attachmentId: id, block: null, commentId: null, path })),
    ),
    ...blocks.map(({ id, name, commentId }) => ({ attachmentId: null, block: id, commentId, path: name })),
  ];
}
