import { z } from "zod";
import type { Actor } from "@/lib/accounts/actor";
import { maskSecrets } from "@/lib/analysis/secrets";
import { db, type Transaction } from "@/lib/db/client";
import { type IssueChange, recordChanges } from "@/lib/issues/changes";
import { applyPatch } from "@/lib/issues/update-issue";
import { unsafeLockIssue } from "@/lib/issues/visibility";
import { parseInput } from "@/lib/parse-input";
import { settings } from "@/lib/settings";
import { type CommitReference, commitReferences } from "./commit-references";

const webAddress = z.url({ protocol: /^https?$/ }).max(300);

export const pushSchema = z.object({
  ref: z.string(),
  repository: z.object({
    full_name: z.string(),
    html_url: webAddress,
    default_branch: z.string(),
    // Where a field is missing, the careful reading is taken.
    private: z.boolean().default(true),
    fork: z.boolean().default(false),
    has_issues: z.boolean().default(true),
  }),
  commits: z.array(
    z.object({
      id: z.string().regex(/^[\da-f]{40,64}$/),
      message: z.string(),
      url: webAddress,
      author: z.object({ name: z.string().nullish(), username: z.string().nullish() }).nullish(),
    }),
  ),
});
type Push = z.output<typeof pushSchema>;
type Commit = Push["commits"][number];

export interface PushOutcome {
  mentioned: number;
  closed: number;
}

/** No account's login can hold an "@". */
const PUSHER = "push@github";
const SUBJECT_LENGTH = 200;

/** It stands on the timeline for the webhook. Its rights last for the call: the account itself is disabled. */
async function getPusher(): Promise<Actor> {
  await db().user.createMany({ data: { login: PUSHER, imported: true, disabledAt: new Date() }, skipDuplicates: true });
  const { id } = await db().user.findUniqueOrThrow({ where: { login: PUSHER } });
  return { id, login: PUSHER, role: "maintainer" };
}

async function findImported(sourceRepo: string, sourceNumber?: number): Promise<number | null> {
  return (
    (await db().issue.findFirst({ where: { sourceRepo, sourceNumber }, select: { number: true } }))?.number ?? null
  );
}

async function resolveReference(
  { place, number, closes }: CommitReference,
  { repository }: Push,
): Promise<number | null> {
  if (place === "tracker") return number;
  const repo = place === "bare" ? repository.full_name.toLowerCase() : place.repo;
  const imported = await findImported(repo, number);
  if (imported !== null || place !== "bare") return imported;
  // A fork's commits use its parent's numbers. Without a closing word, "(#12)" is a pull request.
  const hasOwnNumbers = repository.has_issues || repository.fork || !closes || (await findImported(repo)) !== null;
  return hasOwnNumbers ? null : number;
}

function describeCommit({ url, message, author }: Commit, { repository }: Push): IssueChange {
  if (repository.private) return { type: "committed", url, subject: null, author: null };
  const subject = maskSecrets(message.split(/\r?\n/, 1).join()).text.slice(0, SUBJECT_LENGTH);
  return { type: "committed", url, subject, author: author?.username ?? author?.name ?? null };
}

/** A commit closes an issue once, so that one which a person reopened stays open on a redelivery. */
async function closeByCommit(
  tx: Transaction,
  actor: Actor,
  issueNumber: number,
  { id, url }: Commit,
): Promise<boolean> {
  const first = await tx.issueCommit.updateMany({
    where: { issueNumber, sha: id, fixed: false },
    data: { fixed: true },
  });
  const issue = await tx.issue.findUniqueOrThrow({ where: { number: issueNumber } });
  if (first.count === 0 || issue.state === "closed") return false;
  const fixedIn = { rocm: issue.fixedInRocm, llvm: issue.fixedInLlvm, commit: url };
  await applyPatch(tx, actor, issueNumber, { stateReason: "fixed", fixedIn });
  return true;
}

export async function recordPush(input: unknown): Promise<PushOutcome> {
  const push = parseInput(pushSchema, input);
  const origins = { tracker: settings().url, github: new URL(push.repository.html_url).origin };
  const isDefaultBranch = push.ref === `refs/heads/${push.repository.default_branch}`;
  const outcome: PushOutcome = { mentioned: 0, closed: 0 };
  let pusher: Actor | undefined;
  for (const commit of push.commits) {
    for (const reference of commitReferences(commit.message, origins)) {
      const issueNumber = await resolveReference(reference, push);
      if (issueNumber === null) continue;
      pusher ??= await getPusher();
      const actor = pusher;
      await db().$transaction(async (tx) => {
        if (!(await unsafeLockIssue(tx, issueNumber))) return;
        const { count } = await tx.issueCommit.createMany({
          data: { issueNumber, sha: commit.id },
          skipDuplicates: true,
        });
        if (count > 0) await recordChanges(tx, actor, issueNumber, [describeCommit(commit, push)]);
        outcome.mentioned += count;
        if (reference.closes && isDefaultBranch && (await closeByCommit(tx, actor, issueNumber, commit)))
          outcome.closed++;
      });
    }
  }
  return outcome;
}
