import { buffer } from "node:stream/consumers";
import { ANALYZER_VERSION } from "@/lib/analysis/version";
import { db, type Transaction } from "@/lib/db/client";
import { toJson } from "@/lib/db/json";
import { refreshFacts } from "@/lib/facts/refresh-facts";
import { unsafeLockIssue } from "@/lib/issues/visibility";
import { MEBIBYTE } from "@/lib/limits";
import { afterIssueChange } from "@/lib/routing/after-issue-change";
import { loadChunks } from "./chunks";
import type { FileContents } from "./file-contents";
import { readContents } from "./read-contents";
import { hideReducedFiles } from "./reduced-files";

/** Holds in memory no more than this, however high the upload limit is set. */
const MAX_BYTES_READ = 128 * MEBIBYTE;

/** Comes before any change to the file: whoever deletes its comment takes the locks in that order too. */
async function lockIssueOf(tx: Transaction, { issueNumber }: { issueNumber: number | null }): Promise<void> {
  if (issueNumber !== null) await unsafeLockIssue(tx, issueNumber);
}

/** A change to a file changes the facts of its issue. */
export async function refreshFactsOf(
  tx: Transaction,
  { issueNumber }: { issueNumber: number | null },
  actor: { id: number } | null,
): Promise<void> {
  if (issueNumber === null || !(await unsafeLockIssue(tx, issueNumber))) return;
  await refreshFacts(tx, issueNumber);
  await afterIssueChange(tx, actor, issueNumber);
}

/** Reads a stored file for facts and secrets, unless this version of the analyzer has done so. */
export async function readAttachment(id: number): Promise<void> {
  const unread = { id, sha256: { not: null }, analyzerVersion: { lt: ANALYZER_VERSION } };
  const before = await db().attachment.findFirst({ where: unread });
  if (!before) return;
  const bytes = await buffer(loadChunks(id, Math.min(Number(before.size), MAX_BYTES_READ))).catch(
    async (error: unknown) => {
      // A file that was deleted meanwhile needs no reading.
      if ((await db().attachment.count({ where: { id } })) > 0) throw error;
      return null;
    },
  );
  if (!bytes) return;
  const contents = await readContents(before.name, bytes, Number(before.size));
  // A person who published the file despite a finding is not overruled by the same finding.
  const known = (before.contents as FileContents | null)?.secrets ?? [];
  const holdsNewSecret = contents.secrets.some((kind) => !known.includes(kind));
  await db().$transaction(async (tx) => {
    await lockIssueOf(tx, before);
    const [after] = await tx.attachment.updateManyAndReturn({
      where: unread,
      data: { contents: toJson(contents), analyzerVersion: ANALYZER_VERSION, private: holdsNewSecret || undefined },
      select: { issueNumber: true },
    });
    if (after && holdsNewSecret) await hideReducedFiles(tx, id);
    if (after) await refreshFactsOf(tx, after, { id: before.uploaderId });
  });
}
