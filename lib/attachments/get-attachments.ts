import { isMaintainer, isOwnerOrMaintainer, type Viewer } from "@/lib/accounts/actor";
import { requireReader } from "@/lib/accounts/tracker";
import { db } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import { PREPARED } from "@/lib/db/prepared";
import { Refusal } from "@/lib/errors";
import { requireVisibleIssue, visibleAttachments } from "@/lib/issues/visibility";
import { idSchema, parseInput } from "@/lib/parse-input";
import { settings } from "@/lib/settings";
import type { FileContents } from "./file-contents";

interface StoredAttachment {
  id: number;
  name: string;
  size: number;
  sha256: string;
  mediaType: string;
  private: boolean;
  issueNumber: number | null;
  commentId: number | null;
  uploader: string;
}

export interface AttachmentRow extends StoredAttachment {
  uploaderId: number;
  issueAuthorId: number | null;
  contents: FileContents | null;
}

export interface AttachmentInfo extends StoredAttachment {
  url: string;
  /** The kinds of secret found in it, told to those who can do something about it. */
  secrets: string[];
  /** Why some of it was not read for facts. */
  cutShort: string | null;
  canManage: boolean;
  canRun: boolean;
}

export function findAttachmentRows(viewer: Viewer, condition: Prisma.Sql): Promise<AttachmentRow[]> {
  return db().$queryRaw<AttachmentRow[]>`
    SELECT a.id, a.name, a.size::float8, a.sha256, a.media_type AS "mediaType", a.private, a.contents,
      a.issue_number AS "issueNumber", a.comment_id AS "commentId", a.uploader_id AS "uploaderId",
      i.author_id AS "issueAuthorId", (SELECT login FROM users WHERE id = a.uploader_id) AS uploader
    FROM attachments a LEFT JOIN issues i ON i.number = a.issue_number
    WHERE ${condition} AND ${visibleAttachments(viewer)}
    ORDER BY a.id`;
}

export function findAttachments(viewer: Viewer, issueNumber: number): Promise<AttachmentRow[]> {
  return findAttachmentRows(viewer, Prisma.sql`a.issue_number = ${issueNumber} ${PREPARED}`);
}

export async function getAttachmentRow(viewer: Viewer, id: number): Promise<AttachmentRow> {
  await requireReader(viewer);
  const [row] = await findAttachmentRows(viewer, Prisma.sql`a.id = ${parseInput(idSchema, id)}`);
  if (!row) throw new Refusal("not-found", "There is no such file, or it is private.");
  return row;
}

export function toAttachmentInfo(viewer: Viewer, row: AttachmentRow): AttachmentInfo {
  const { uploaderId, issueAuthorId: _, contents, ...stored } = row;
  const canManage = isOwnerOrMaintainer(viewer, uploaderId);
  return {
    ...stored,
    url: `${settings().url}/attachments/${row.id}/raw`,
    secrets: (canManage && contents?.secrets) || [],
    cutShort: contents?.cutShort ?? null,
    canManage,
    canRun: isMaintainer(viewer) && row.issueNumber !== null && Boolean(contents?.programs.length),
  };
}

export async function getAttachment(viewer: Viewer, id: number): Promise<AttachmentInfo> {
  return toAttachmentInfo(viewer, await getAttachmentRow(viewer, id));
}

export async function listAttachments(viewer: Viewer, issueNumber: number): Promise<AttachmentInfo[]> {
  await requireVisibleIssue(viewer, issueNumber);
  return (await findAttachments(viewer, issueNumber)).map((row) => toAttachmentInfo(viewer, row));
}
