import type { Transaction } from "@/lib/db/client";

/** When a file becomes private, so does all that was reduced from it. The caller refreshes the facts. */
export async function hideReducedFiles(tx: Transaction, id: number): Promise<void> {
  await tx.$executeRaw`
    WITH RECURSIVE reduced AS (
      SELECT id FROM attachments WHERE source_id = ${id}
      UNION SELECT a.id FROM attachments a JOIN reduced ON a.source_id = reduced.id
    )
    UPDATE attachments SET private = TRUE WHERE id IN (SELECT id FROM reduced)`;
}

/**
 * Only its reduction ties a file to the fenced block that it came from, so the file becomes private before that goes.
 * Says whether there was one. The caller refreshes the facts.
 */
export async function hideReducedBlock(tx: Transaction, runId: number): Promise<boolean> {
  const [file] = await tx.attachment.updateManyAndReturn({
    where: { reductions: { some: { runId, run: { block: { not: null } } } } },
    data: { private: true },
    select: { id: true },
  });
  if (file) await hideReducedFiles(tx, file.id);
  return file !== undefined;
}
