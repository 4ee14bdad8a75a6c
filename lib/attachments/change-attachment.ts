import { z } from "zod";
import { requireMaintainer, requireOwnerOrMaintainer, requireSignedIn, type Viewer } from "@/lib/accounts/actor";
import { db } from "@/lib/db/client";
import { lockVisibleIssue } from "@/lib/issues/visibility";
import { purging } from "@/lib/moderation/purge";
import { parseInput } from "@/lib/parse-input";
import { dropReportedSightings } from "@/lib/sightings/reported-sighting";
import { deleteAttachmentRows } from "./chunks";
import { type AttachmentInfo, type AttachmentRow, getAttachment, getAttachmentRow } from "./get-attachments";
import { refreshFactsOf } from "./read-attachment";
import { hideReducedFiles } from "./reduced-files";

export const attachmentChangeSchema = z.strictObject({ private: z.boolean() });

async function getOwnAttachment(viewer: Viewer, id: number): Promise<AttachmentRow> {
  requireSignedIn(viewer);
  const attachment = await getAttachmentRow(viewer, id);
  requireOwnerOrMaintainer(viewer, attachment.uploaderId, "change a file");
  return attachment;
}

export async function updateAttachment(viewer: Viewer, id: number, input: unknown): Promise<AttachmentInfo> {
  const data = parseInput(attachmentChangeSchema, input);
  const attachment = await getOwnAttachment(viewer, id);
  await db().$transaction(async (tx) => {
    if (attachment.issueNumber !== null) await lockVisibleIssue(tx, viewer, attachment.issueNumber);
    if (!data.private && (await tx.attachment.count({ where: { id, comment: { hidden: true } } })) > 0)
      requireMaintainer(viewer, "publish the file of a hidden comment");
    if (data.private && !attachment.private) {
      await dropReportedSightings(tx, attachment);
      await hideReducedFiles(tx, id);
    }
    // In place, since sightings that are made anew would lose their dismissals.
    await tx.sighting.updateMany({ where: { attachmentId: id, originId: null }, data });
    const [changed] = await tx.attachment.updateManyAndReturn({ where: { id }, data, select: { issueNumber: true } });
    if (changed) await refreshFactsOf(tx, changed, viewer);
  });
  return getAttachment(viewer, id);
}

export async function deleteAttachment(viewer: Viewer, id: number): Promise<void> {
  const attachment = await getOwnAttachment(viewer, id);
  await db().$transaction(async (tx) => {
    if (attachment.issueNumber !== null) await lockVisibleIssue(tx, viewer, attachment.issueNumber);
    await purging(tx, attachment.issueNumber, async () => {
      if (!attachment.private) await dropReportedSightings(tx, attachment);
      await hideReducedFiles(tx, id);
      await deleteAttachmentRows(tx, { id });
      await refreshFactsOf(tx, attachment, viewer);
    });
  });
}
