import { commentWrites, type NewComment, takeCommentIds } from "@/lib/comments/insert-comments";
import { rereadComment } from "@/lib/comments/read-comment";
import type { Transaction } from "@/lib/db/client";
import { writeTogether } from "@/lib/db/write-together";
import { deriveComment } from "@/lib/issues/derive-issue";
import type { FindAuthor } from "./people";
import { fingerprint, type Imported, type KnownComment, knownComment } from "./snapshot";
import type { SourceComment } from "./source";

export interface MergedComments {
  added: NewComment[];
  edited: number;
  /** Edited at the source, and edited or deleted here. */
  kept: number;
}

/** Brings in new and edited comments, and notes them in the snapshot. The caller refreshes the facts. */
export async function mergeComments(
  tx: Transaction,
  { issueNumber, snapshot }: Imported,
  comments: SourceComment[],
  authorOf: FindAuthor,
): Promise<MergedComments> {
  const merged: MergedComments = { added: [], edited: 0, kept: 0 };
  if (comments.length === 0) return merged;
  const stored = await tx.comment.findMany({ where: { issueNumber }, omit: { analysis: true } });
  const byId = new Map(stored.map((row) => [row.id, row]));
  const byText = new Map(
    stored
      .toReversed()
      .flatMap((row) => [null, row.createdAt.getTime()].map((time) => [fingerprint([row.body, time]), row])),
  );
  const noted = new Map<string, KnownComment>();
  const ids = (
    await takeCommentIds(tx, comments.filter((comment) => !knownComment(snapshot, comment)).length)
  ).reverse();

  for (const comment of comments) {
    const { body, author, createdAt } = comment;
    const known = knownComment(snapshot, comment);
    // A file without ids, or an export of this tracker, names a comment differently.
    const here = known ? byId.get(known[0]) : byText.get(fingerprint([body, createdAt]));
    const id = known?.[0] ?? here?.id ?? (ids.pop() as number);
    noted.set(comment.key, [id, fingerprint(body), comment.updatedAt]);
    if (here?.body === body) continue;
    if (!known) {
      const columns = { id, issueNumber, authorId: authorOf(author).id, imported: !comment.native };
      merged.added.push({ ...deriveComment(comment), ...columns, createdAt: new Date(createdAt ?? Date.now()) });
    } else if (here && fingerprint(here.body) === known[1]) {
      const revisions = { create: { issueNumber, editorId: here.authorId, body: here.body } };
      await tx.comment.update({
        where: { id },
        data: { body, revision: { increment: 1 }, revisions },
        select: { id: true },
      });
      await rereadComment(tx, { ...here, body });
      merged.edited++;
    } else merged.kept++;
  }
  snapshot.comments = { ...snapshot.comments, ...Object.fromEntries(noted) };
  await writeTogether(tx, commentWrites(merged.added));
  return merged;
}
