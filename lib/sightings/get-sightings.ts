import { z } from "zod";
import type { Viewer } from "@/lib/accounts/actor";
import { db } from "@/lib/db/client";
import { decodeCursor, encodeCursor, type Page, type PageRequest, pageRequestSchema } from "@/lib/db/cursor";
import { Prisma } from "@/lib/db/generated/client";
import type { SightingSource } from "@/lib/db/generated/enums";
import { requireVisibleIssue, visibleSightings } from "@/lib/issues/visibility";
import { idSchema } from "@/lib/parse-input";
import type { Observation } from "./observations";

export interface SightingRecord extends Observation {
  id: number;
  source: SightingSource;
  author: string;
  /** The issue on which it was made: this one, or one of its duplicates. */
  issue: number;
  commentId: number | null;
  attachmentId: number | null;
  runId: number | null;
  resultId: number | null;
  private: boolean;
  dismissed: boolean;
  ofOtherFailure: boolean;
}

/** Selects the visible sightings `s` of the issue `i`. */
export function selectSightings(viewer: Viewer): Prisma.Sql {
  return Prisma.sql`
    SELECT s.id, s.outcome::text, s.target, s.rocm_version AS "rocmVersion", s.llvm_major AS "llvmMajor",
      s.opt_level AS "optLevel", s.source::text, (SELECT login FROM users WHERE id = s.author_id) AS author,
      coalesce((SELECT issue_number FROM sightings WHERE id = s.origin_id), s.issue_number) AS issue,
      s.comment_id AS "commentId", s.attachment_id AS "attachmentId", s.private, s.dismissed,
      s.of_other_failure AS "ofOtherFailure",
      s.result_id AS "resultId", (SELECT run_id FROM run_results WHERE id = s.result_id) AS "runId"
    FROM sightings s WHERE s.issue_number = i.number AND ${visibleSightings(viewer)}`;
}

export const sightingListSchema = pageRequestSchema.extend({
  dismissed: z.stringbool("dismissed is true or false.").default(false),
});

/** Oldest first: those that count, or else the dismissed ones. */
export async function findSightings(
  viewer: Viewer,
  issueNumber: number,
  { cursor, limit, dismissed = false }: PageRequest & { dismissed?: boolean },
): Promise<Page<SightingRecord>> {
  await requireVisibleIssue(viewer, issueNumber);
  const rows = await db().$queryRaw<SightingRecord[]>`
    SELECT s.* FROM issues i, LATERAL (${selectSightings(viewer)}) s
    WHERE i.number = ${issueNumber} AND s.dismissed = ${dismissed} AND s.id > ${cursor ? decodeCursor(idSchema, cursor) : 0}
    ORDER BY s.id LIMIT ${limit + 1}`;
  const items = rows.slice(0, limit);
  return { items, next: rows.length > limit ? encodeCursor(items.at(-1)?.id) : null };
}
