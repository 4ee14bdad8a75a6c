import { requireMaintainer, type Viewer } from "@/lib/accounts/actor";
import { deleteAttachmentRows } from "@/lib/attachments/chunks";
import { db } from "@/lib/db/client";
import { unindexProfile } from "@/lib/duplicates/index-profiles";
import { settleOriginal } from "@/lib/issues/settle";
import { applyPatch } from "@/lib/issues/update-issue";
import { lockVisibleIssue } from "@/lib/issues/visibility";
import { idSchema, parseInput } from "@/lib/parse-input";
import { purging } from "./purge";

/** For spam and leaks: takes its comments, history, files, facts and search rows. Its number is not used again. */
export async function deleteIssue(viewer: Viewer, number: number): Promise<void> {
  requireMaintainer(viewer, "delete an issue");
  await db().$transaction(async (tx) => {
    // Its duplicates would be left closed in favour of nothing.
    const duplicates = await tx.issue.findMany({
      where: { duplicateOf: parseInput(idSchema, number) },
      select: { number: true },
    });
    for (const duplicate of duplicates) await applyPatch(tx, viewer, duplicate.number, { state: "open" });
    await lockVisibleIssue(tx, viewer, number);
    await purging(tx, number, async () => {
      await deleteAttachmentRows(tx, { issueNumber: number });
      await unindexProfile(tx, number);
      const { duplicateOf } = await tx.issue.delete({ where: { number } });
      if (duplicateOf !== null) await settleOriginal(tx, duplicateOf);
    });
  });
}
