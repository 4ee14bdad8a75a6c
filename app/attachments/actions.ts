"use server";

import { attempt, change } from "@/app/_server/attempt";
import { deleteAttachment, updateAttachment } from "@/lib/attachments/change-attachment";
import type { Result } from "@/lib/result";

export async function setAttachmentPrivateAction(id: number, isPrivate: boolean): Promise<Result<unknown>> {
  return change((viewer) => updateAttachment(viewer, id, { private: isPrivate }));
}

export async function deleteAttachmentAction(id: number): Promise<Result> {
  return attempt((viewer) => deleteAttachment(viewer, id));
}
