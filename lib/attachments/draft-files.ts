import type { Actor } from "@/lib/accounts/actor";
import { db, type Transaction } from "@/lib/db/client";
import { Refusal } from "@/lib/errors";
import { deleteAttachmentRows } from "./chunks";

const DRAFT_DAYS = 30;

/** Moves files from the actor's draft to the post that it became. One that holds a secret stays private. */
export async function claimDraftFiles(
  tx: Transaction,
  actor: Actor,
  files: { id: number; private: boolean }[],
  post: { issueNumber: number; commentId: number | null },
): Promise<void> {
  for (const file of files) {
    const { count } = await tx.attachment.updateMany({
      where: { id: file.id, uploaderId: actor.id, issueNumber: null, sha256: { not: null } },
      data: { ...post, private: file.private || undefined },
    });
    if (count === 0) {
      throw new Refusal(
        "invalid",
        `An attached file is gone: a draft keeps its files for ${DRAFT_DAYS} days. Remove it and attach it again.`,
      );
    }
  }
}

/** Files of drafts that were never submitted, and of uploads whose process died. */
export function deleteAbandonedFiles(): Promise<void> {
  const daysAgo = (days: number): { lt: Date } => ({ lt: new Date(Date.now() - days * 24 * 60 * 60 * 1000) });
  const abandoned = [{ createdAt: daysAgo(DRAFT_DAYS) }, { sha256: null, createdAt: daysAgo(1) }];
  return db().$transaction((tx) => deleteAttachmentRows(tx, { issueNumber: null, OR: abandoned }));
}
