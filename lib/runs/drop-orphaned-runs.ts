import { hideReducedBlock, hideReducedFiles } from "@/lib/attachments/reduced-files";
import type { Transaction } from "@/lib/db/client";
import type { Prisma } from "@/lib/db/generated/client";
import { programBlocks } from "@/lib/markdown/render-markdown";
import { mayInform } from "./may-inform";

const FILE = { select: { id: true, private: true, uploaderId: true } } as const;
const SELECTED = {
  authorId: true,
  report: { select: { body: true } },
  attachments: FILE,
  comments: { where: { hidden: false }, select: { id: true } },
  runs: {
    select: {
      id: true,
      block: true,
      hintFileIds: true,
      hintCommentIds: true,
      attachment: FILE,
      comment: { select: { body: true, hidden: true } },
    },
  },
} as const satisfies Prisma.IssueSelect;

type Issue = Prisma.IssueGetPayload<{ select: typeof SELECTED }>;
type Run = Issue["runs"][number];

/** Output quotes its input, so a run goes when its block is edited out or hidden. */
function hasLostBlock({ block, comment }: Run, { report }: Issue): boolean {
  if (block === null) return false;
  return comment?.hidden || !programBlocks((comment ?? report)?.body ?? "").some(({ id }) => id === block);
}

function hasLostHint({ hintFileIds, hintCommentIds, attachment }: Run, issue: Issue): boolean {
  const files = issue.attachments.filter((file) => mayInform(file, attachment, issue.authorId));
  const lacks = (open: { id: number }[], ids: number[]): boolean =>
    ids.some((id) => !open.some((each) => each.id === id));
  return lacks(files, hintFileIds) || lacks(issue.comments, hintCommentIds);
}

/**
 * Deletes the runs that would show what their readers may no longer see, and says whether there were any.
 * The caller holds the issue's lock, and then refreshes its facts.
 */
export async function dropOrphanedRuns(tx: Transaction, number: number): Promise<boolean> {
  const issue = await tx.issue.findUniqueOrThrow({ where: { number }, select: SELECTED });
  const orphans = issue.runs.filter((run) => hasLostHint(run, issue) || hasLostBlock(run, issue));
  // A reduced file holds part of the input, and the command in its RUN line.
  for (const { id, attachment } of orphans)
    await (attachment ? hideReducedFiles(tx, attachment.id) : hideReducedBlock(tx, id));
  const ids = orphans.map(({ id }) => id);
  if (ids.length > 0) await tx.run.deleteMany({ where: { id: { in: ids } } });
  return ids.length > 0;
}
