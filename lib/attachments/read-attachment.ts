import { Mutex } from "async-mutex";
import { ANALYZER_VERSION } from "@/lib/analysis/version";
import { onThread } from "@/lib/analysis-thread/on-thread";
import { detectFormat } from "@/lib/archives/detect-format";
import { db, type Transaction } from "@/lib/db/client";
import { toJson } from "@/lib/db/json";
import { refreshFacts } from "@/lib/facts/refresh-facts";
import { unsafeLockIssue } from "@/lib/issues/visibility";
import { LIMITS } from "@/lib/limits";
import { afterIssueChange } from "@/lib/routing/after-issue-change";
import { loadChunks } from "./chunks";
import type { FileContents } from "./file-contents";
import { readContents } from "./read-contents";
import { hideReducedFiles } from "./reduced-files";

/** A large file is loaded only when the one before it has been read. */
const largeFiles = new Mutex();

async function loadStart(id: number, size: number): Promise<ArrayBuffer> {
  const bytes = new Uint8Array(Math.min(size, LIMITS.fileBytesRead));
  let position = 0;
  for await (const chunk of loadChunks(id, bytes.length)) {
    bytes.set(chunk, position);
    position += chunk.length;
  }
  return bytes.buffer;
}

/** What may be more text than a report holds is read off the event loop. */
function contentsOf(id: number, name: string, size: number): Promise<FileContents> {
  const isLarge = size > LIMITS.bodyBytes;
  async function read(): Promise<FileContents> {
    const bytes = await loadStart(id, size);
    return isLarge || detectFormat(Buffer.from(bytes))
      ? onThread("readContents", { name, bytes, size }, [bytes])
      : readContents(name, Buffer.from(bytes), size);
  }
  return isLarge ? largeFiles.runExclusive(read) : read();
}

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
  const contents = await contentsOf(id, before.name, Number(before.size)).catch(async (error: unknown) => {
    // A file that was deleted meanwhile needs no reading.
    if ((await db().attachment.count({ where: { id } })) > 0) throw error;
    return null;
  });
  if (!contents) return;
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
