import { db } from "@/lib/db/client";
import { withoutNotifying } from "@/lib/notifications/record-activity";
import { addIssues, type ReadyIssue } from "./add-issues";
import { mergeIssue } from "./merge-issue";
import { findImported, newsIn, type Update } from "./snapshot";
import type { SourceComment } from "./source";
import { countAdded, type Tally } from "./tally";
import { releaseComments } from "./waiting-comments";

/** A merge takes a dozen statements, and nobody can file an issue until its transaction ends. */
const MERGES_PER_TRANSACTION = 10;

export interface Batch {
  fresh: ReadyIssue[];
  updates: [address: string, update: Update][];
  /** The waiting comments that it holds, by address. */
  awaited: Map<string, SourceComment[]>;
}

async function writeFresh({ fresh }: Batch, tally: Tally): Promise<Batch["updates"]> {
  const repeats: Batch["updates"] = [];
  const added = await db().$transaction(async (tx) => {
    await tx.$executeRaw`SELECT 1 FROM tracker FOR UPDATE`;
    // Words are merged into the index more cheaply in large lots.
    await tx.$executeRaw`SET LOCAL gin_pending_list_limit = '4MB'`;
    // The batch was planned before those ahead of it, or another import, were written.
    const seen = new Set(
      (
        await findImported(
          tx,
          fresh.map(({ source }) => source.address.key),
        )
      ).keys(),
    );
    const first = fresh.filter(({ source, given }) => {
      const isRepeat = seen.has(source.address.key);
      if (isRepeat) repeats.push([source.address.key, given]);
      seen.add(source.address.key);
      return !isRepeat;
    });
    return first.length > 0 ? addIssues(tx, first) : [];
  });
  for (const issue of added) countAdded(tally, issue);
  return repeats;
}

async function writeUpdates(updates: Batch["updates"], tally: Tally): Promise<void> {
  await db().$transaction(async (tx) => {
    await tx.$executeRaw`SELECT 1 FROM tracker FOR UPDATE`;
    const known = await findImported(
      tx,
      updates.map(([address]) => address),
    );
    for (const [address, update] of updates) {
      const imported = known.get(address);
      const news = imported && newsIn(update, imported.snapshot);
      if (!news) continue;
      const { changed, comments, keptLocal } = await mergeIssue(tx, imported, news);
      tally.comments += comments;
      if (keptLocal) tally.keptLocal++;
      if (changed) tally.touched.add(imported.issueNumber);
    }
  });
}

/** Each issue is written whole or not at all, and nobody is told. */
export function writeBatch(batch: Batch, tally: Tally): Promise<void> {
  return withoutNotifying(async () => {
    const updates = [...batch.updates, ...(batch.fresh.length > 0 ? await writeFresh(batch, tally) : [])];
    for (let start = 0; start < updates.length; start += MERGES_PER_TRANSACTION) {
      await writeUpdates(updates.slice(start, start + MERGES_PER_TRANSACTION), tally);
    }
    await releaseComments(batch.awaited);
  });
}
