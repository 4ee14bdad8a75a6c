import { storeAttachment } from "@/lib/attachments/upload-attachment";
import { reduce } from "@/lib/compilers/reduce";
import type { Reduction, Toolchain } from "@/lib/compilers/types";
import { db } from "@/lib/db/client";
import type { Run } from "@/lib/db/generated/client";
import { Refusal } from "@/lib/errors";
import { recordChanges } from "@/lib/issues/changes";
import { unsafeLockIssue } from "@/lib/issues/visibility";
import { settings } from "@/lib/settings";
import { finishJob, type Job } from "./leases";
import { prepareCompilation } from "./prepare-compilation";

/** The reduced file belongs to whoever gave the original, is as private, and goes with the same comment. */
async function attach(job: Job, reductionId: number, run: Run, reduced: Reduction): Promise<void> {
  const { starter, run: origin } = await db().reduction.findUniqueOrThrow({
    where: { id: reductionId },
    select: {
      starter: true,
      run: {
        select: {
          attachment: { select: { uploaderId: true } },
          comment: { select: { authorId: true } },
          issue: { select: { authorId: true } },
        },
      },
    },
  });
  const uploaderId = origin.attachment?.uploaderId ?? (origin.comment ?? origin.issue).authorId;
  const { name, text, linesBefore, linesAfter: lines, isComplete } = reduced;
  await storeAttachment({ name, private: true, uploaderId }, [Buffer.from(text)], async (tx, attachmentId) => {
    const { issueNumber } = run;
    if (!(await unsafeLockIssue(tx, issueNumber)) || !(await finishJob(tx, job)))
      throw new Refusal("conflict", "The run was deleted, or another worker has taken over.");
    await tx.reduction.updateMany({
      where: { id: reductionId },
      data: { attachmentId, linesBefore, lines, isComplete },
    });
    await recordChanges(tx, starter, issueNumber, [{ type: "attached", attachmentId }]);
    const source =
      run.attachmentId === null ? null : await tx.attachment.findUniqueOrThrow({ where: { id: run.attachmentId } });
    return {
      issueNumber,
      commentId: (source ?? run).commentId,
      private: source?.private ?? false,
      sourceId: source?.id,
    };
  });
}

/** `cancelled` ends it with the best result so far, and `stopping` with none. */
export async function makeReduction(
  job: Job,
  id: number,
  toolchains: Toolchain[],
  { cancelled, stopping }: Record<"cancelled" | "stopping", AbortSignal>,
): Promise<void> {
  const { resultId } = await db().reduction.findUniqueOrThrow({ where: { id } });
  const { run, toolchain, compilation, hidden } = await prepareCompilation(resultId, toolchains);
  let noted: Promise<unknown> = Promise.resolve();
  const reduced = await reduce(toolchain, compilation, {
    hidden,
    signal: AbortSignal.any([cancelled, stopping]),
    seconds: settings().reduceSeconds,
    onProgress({ lines, linesBefore }) {
      // Progress that cannot be stored is only not shown.
      noted = noted
        .then(() => db().reduction.updateMany({ where: { id }, data: { lines, linesBefore } }))
        .catch(() => {});
    },
  });
  await noted;
  stopping.throwIfAborted();
  await attach(job, id, run, reduced);
}
