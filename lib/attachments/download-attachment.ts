import { setTimeout } from "node:timers/promises";
import { isOwnerOrMaintainer, type Viewer } from "@/lib/accounts/actor";
import { Refusal } from "@/lib/errors";
import { loadChunks } from "./chunks";
import { type AttachmentRow, getAttachmentRow } from "./get-attachments";

const WAIT = { tries: 150, milliseconds: 200 };

export interface Download {
  attachment: AttachmentRow;
  bytes: AsyncGenerator<Buffer>;
}

/** Until a file has been read it may hold a secret, so whoever could not see it as a private file waits. */
export async function downloadAttachment(viewer: Viewer, id: number): Promise<Download> {
  for (let tries = 0; tries < WAIT.tries; tries++) {
    const attachment = await getAttachmentRow(viewer, id);
    const isTrusted = isOwnerOrMaintainer(viewer, attachment.uploaderId) || viewer?.id === attachment.issueAuthorId;
    if (attachment.contents || isTrusted) return { attachment, bytes: loadChunks(id, attachment.size) };
    await setTimeout(WAIT.milliseconds);
  }
  throw new Refusal("unavailable", "This file is still being checked for secrets. Try again in a moment.");
}
