import { createHash } from "node:crypto";
import { z } from "zod";
import { requireSignedIn, type Viewer } from "@/lib/accounts/actor";
import { type KeyUse, noteCreated } from "@/lib/api/idempotency";
import { detectFormat } from "@/lib/archives/detect-format";
import { db, type Transaction } from "@/lib/db/client";
import type { Attachment } from "@/lib/db/generated/client";
import { Refusal } from "@/lib/errors";
import { recordChanges } from "@/lib/issues/changes";
import { lockVisibleIssue, refuseIfLocked, requireVisibleIssue } from "@/lib/issues/visibility";
import { enqueue } from "@/lib/jobs/queue";
import { LIMITS, MEBIBYTE } from "@/lib/limits";
import { parseInput } from "@/lib/parse-input";
import { settings } from "@/lib/settings";
import { formatSize } from "@/lib/text/format-size";
import { filledLine } from "@/lib/text/schemas";
import { returnToTriage } from "@/lib/triage/return-to-triage";
import { deleteAttachmentRows, inChunks, storeChunk } from "./chunks";
import { type AttachmentInfo, getAttachment } from "./get-attachments";
import { mediaTypeOf } from "./media-type";
import { readAttachment } from "./read-attachment";

/** Up to this size a plain file is read before the answer, which can then tell of a secret in it. */
const READ_AT_ONCE_BYTES = MEBIBYTE;

export const uploadSchema = z.object({
  name: filledLine("The file's name", LIMITS.fileNameLength)
    // Folders are dropped, and so are the marks that make "gpj.exe" read backwards.
    .overwrite((name) => name.replace(/^.*[\\/]/, "").replace(/\p{Bidi_Control}/gu, ""))
    .regex(/[^.\s]/, "The file's name is empty."),
  private: z.union([z.boolean(), z.stringbool()], "private is true or false.").default(false),
});

export interface Upload {
  /** Null for a file that waits in a draft until its issue or comment is submitted. */
  issueNumber: number | null;
  bytes: AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
  /** Lets an oversized file be refused before it is sent. */
  declaredSize?: number;
  claim?: KeyUse;
}

type Placement = Partial<Pick<Attachment, "issueNumber" | "commentId" | "private" | "sourceId">>;

function refuseOversize(name: string, size: number): void {
  const limit = settings().maxUploadBytes;
  if (size <= limit) return;
  throw new Refusal("too-large", `${name} is over the limit of ${formatSize(limit)}. Compress or reduce it.`);
}

async function storeBytes(
  id: number,
  name: string,
  bytes: Upload["bytes"],
): Promise<{ size: number; sha256: string; head: Buffer }> {
  const hash = createHash("sha256");
  let [size, position] = [0, 0];
  let head: Buffer = Buffer.alloc(0);
  for await (const chunk of inChunks(bytes)) {
    if (position === 0) head = chunk;
    size += chunk.length;
    refuseOversize(name, size);
    hash.update(chunk);
    await storeChunk(id, position++, chunk);
  }
  return { size, sha256: hash.digest("hex"), head };
}

async function deleteUnpublished(tx: Transaction, id: number): Promise<void> {
  // The lock waits for a commit that is still under way.
  const locked = await tx.$executeRaw`SELECT FROM attachments WHERE id = ${id} AND sha256 IS NULL FOR UPDATE`;
  if (locked > 0) await deleteAttachmentRows(tx, { id });
}

/**
 * Commits chunk by chunk and publishes last, since no transaction may wait on the network. `place` runs in the
 * publishing transaction, and gives the columns that depend on what is true by then.
 */
export async function storeAttachment(
  file: Pick<Attachment, "name" | "private" | "uploaderId">,
  bytes: Upload["bytes"],
  place: (tx: Transaction, id: number) => Promise<Placement>,
): Promise<number> {
  const { id } = await db().attachment.create({ data: file, select: { id: true } });
  let isQuickToRead: boolean;
  try {
    const { size, sha256, head } = await storeBytes(id, file.name, bytes);
    const isArchive = detectFormat(head) !== undefined;
    const mediaType = isArchive ? undefined : await mediaTypeOf(head);
    isQuickToRead = !isArchive && size <= READ_AT_ONCE_BYTES;
    await db().$transaction(async (tx) => {
      await tx.attachment.updateMany({ where: { id }, data: { size, sha256, mediaType, ...(await place(tx, id)) } });
      // Also for a file that is read below, in case this process ends first.
      await enqueue(tx, "read-attachment", { id });
    });
  } catch (error) {
    // A commit whose answer was lost may have published it all the same.
    await db()
      .$transaction((tx) => deleteUnpublished(tx, id))
      .catch((cause: unknown) => console.error("A broken upload is left to the clean-up.", cause));
    throw error;
  }
  // The file is attached by now, and an error would have its sender attach it twice.
  if (isQuickToRead)
    await readAttachment(id).catch((cause: unknown) => console.error("A file is left for its job to read.", cause));
  return id;
}

export async function uploadAttachment(viewer: Viewer, upload: Upload, input: unknown): Promise<AttachmentInfo> {
  requireSignedIn(viewer);
  const { issueNumber } = upload;
  const file = parseInput(uploadSchema, input);
  if (issueNumber !== null) refuseIfLocked(viewer, await requireVisibleIssue(viewer, issueNumber));
  refuseOversize(file.name, upload.declaredSize ?? 0);

  const id = await storeAttachment({ ...file, uploaderId: viewer.id }, upload.bytes, async (tx, attachmentId) => {
    if (issueNumber !== null) {
      await returnToTriage(tx, viewer, await lockVisibleIssue(tx, viewer, issueNumber));
      await recordChanges(tx, viewer, issueNumber, [{ type: "attached", attachmentId }]);
      if (!file.private) await tx.issue.updateMany({ where: { number: issueNumber }, data: { updatedAt: new Date() } });
    }
    if (upload.claim) await noteCreated(tx, upload.claim, attachmentId);
    return { issueNumber };
  });
  return getAttachment(viewer, id);
}
