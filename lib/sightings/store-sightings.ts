import { countedText } from "@/lib/comments/counted-text";
import type { Transaction } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import type { Reading } from "@/lib/facts/combine-facts";
import { idsOfOtherFailures } from "@/lib/facts/other-failures";
import { observationKey, observationsIn } from "./observations";
import { type SightingRow, sightingRows } from "./sighting-rows";

function rowKey(row: SightingRow): string {
  return `${row.source} ${row.attachmentId} ${row.resultId} ${row.private} ${observationKey(row)}`;
}

/** Makes the rows in `scope` equal to `rows`. One that stays is not touched, so a dismissal holds. */
export async function syncSightings(
  tx: Transaction,
  scope: Prisma.SightingWhereInput,
  rows: SightingRow[],
): Promise<void> {
  const wanted = new Map(rows.map((row) => [rowKey(row), row]));
  const stored = await tx.sighting.findMany({ where: { ...scope, originId: null } });
  const gone = stored.filter((row) => !wanted.delete(rowKey(row)));
  if (gone.length > 0) await tx.sighting.deleteMany({ where: { id: { in: gone.map(({ id }) => id) } } });
  if (wanted.size > 0) await tx.sighting.createMany({ data: [...wanted.values()] });
}

/** Acts only where the verdict on a text has changed, and restores only what it dismissed itself. */
export async function setAsideOtherFailures(tx: Transaction, issueNumber: number, readings: Reading[]): Promise<void> {
  const isOther = Prisma.sql`(
    coalesce(comment_id, 0) = ANY(${idsOfOtherFailures(readings, "comment")}::int[])
    OR coalesce(attachment_id, 0) = ANY(${idsOfOtherFailures(readings, "file")}::int[]))`;
  await tx.$executeRaw`
    UPDATE sightings SET of_other_failure = NOT of_other_failure, dismissed = NOT of_other_failure
    WHERE issue_number = ${issueNumber} AND origin_id IS NULL AND outcome = 'fails' AND source IN ('comment', 'file')
      AND of_other_failure <> ${isOther} AND (of_other_failure OR NOT dismissed)`;
}

export interface CommentText {
  id: number;
  issueNumber: number;
  authorId: number;
  body: string;
}

export function commentRows({ id, issueNumber, authorId, body }: CommentText): SightingRow[] {
  return sightingRows(observationsIn(countedText(body)), { issueNumber, source: "comment", authorId, commentId: id });
}

/** Gives an original fresh copies of its duplicates' sightings, less all that is confidential or private. */
export async function copyFromDuplicates(tx: Transaction, original: number): Promise<void> {
  await tx.sighting.deleteMany({ where: { issueNumber: original, originId: { not: null } } });
  await tx.$executeRaw`
    INSERT INTO sightings (
      issue_number, origin_id, outcome, target, rocm_version, rocm_key, llvm_major, opt_level, source, author_id,
      comment_id, attachment_id, result_id, dismissed, of_other_failure, created_at)
    SELECT ${original}::int, coalesce(s.origin_id, s.id), s.outcome, s.target, s.rocm_version, s.rocm_key, s.llvm_major,
      s.opt_level, s.source, s.author_id, s.comment_id, s.attachment_id, s.result_id, s.dismissed, s.of_other_failure,
      s.created_at
    FROM issues d JOIN sightings s ON s.issue_number = d.number
    WHERE d.duplicate_of = ${original} AND NOT d.confidential AND NOT s.private
    ORDER BY s.id`;
}
