import { z } from "zod";
import { ACTOR_FIELDS, type Actor, isMaintainer, requireMaintainer, type Viewer } from "@/lib/accounts/actor";
import { getActiveUser } from "@/lib/accounts/users";
import { db } from "@/lib/db/client";
import { Refusal } from "@/lib/errors";
import { CLOSE_REASONS } from "@/lib/issues/close-reasons";
import { issuePatchSchema } from "@/lib/issues/issue-patch";
import { applyPatch } from "@/lib/issues/update-issue";
import { unsafeLockIssue } from "@/lib/issues/visibility";
import { enqueue } from "@/lib/jobs/queue";
import { LIMITS } from "@/lib/limits";
import { idSchema, parseInput } from "@/lib/parse-input";
import { prepareSearch } from "@/lib/search/search-issues";

/** This many are changed before the answer, and the rest by jobs of this size. */
const BATCH = 200;

const bulkPatchSchema = issuePatchSchema.pick({ labels: true, assignees: true, milestone: true, state: true }).extend({
  stateReason: z
    .enum(CLOSE_REASONS)
    .exclude(["duplicate"], "Close duplicates one by one, each with its original.")
    .optional(),
});
export type BulkPatch = z.output<typeof bulkPatchSchema>;

export const bulkEditSchema = z.strictObject({
  issues: z.union(
    [z.array(idSchema).max(LIMITS.bulkIssues), z.strictObject({ query: z.string() })],
    "issues is a list of numbers, or {query}.",
  ),
  patch: bulkPatchSchema,
});

export interface BulkOutcome {
  done: number;
  /** Left to the background. */
  queued: number;
}

async function editBatch(actor: Actor, numbers: number[], patch: BulkPatch): Promise<void> {
  for (const number of numbers) {
    await db().$transaction(async (tx) => {
      if (!(await unsafeLockIssue(tx, number))) return;
      // One that is closed already keeps the reason that it was given.
      const keepsReason = patch.stateReason && (await tx.issue.count({ where: { number, state: "closed" } })) > 0;
      await applyPatch(tx, actor, number, keepsReason ? { ...patch, stateReason: undefined } : patch);
    });
  }
}

async function matchingNumbers(viewer: Viewer, query: string): Promise<number[]> {
  const { where } = await prepareSearch(viewer, query);
  const [{ numbers }] = await db().$queryRaw<[{ numbers: number[] }]>`
    SELECT ARRAY(SELECT i.number FROM issues i WHERE ${where} ORDER BY i.number DESC LIMIT ${LIMITS.bulkIssues + 1}) AS numbers`;
  if (numbers.length <= LIMITS.bulkIssues) return numbers;
  throw new Refusal(
    "too-large",
    `One edit takes at most ${LIMITS.bulkIssues.toLocaleString("en")} issues. Narrow the search.`,
  );
}

/** Changes each issue as if by hand, with its own timeline event. A query means the issues that match it now. */
export async function bulkEdit(viewer: Viewer, input: unknown): Promise<BulkOutcome> {
  requireMaintainer(viewer, "edit many issues at once");
  const { issues, patch } = parseInput(bulkEditSchema, input);
  // Refused now, rather than halfway through.
  for (const login of Array.isArray(patch.assignees) ? patch.assignees : (patch.assignees?.add ?? []))
    await getActiveUser(login);
  const numbers = Array.isArray(issues) ? [...new Set(issues)] : await matchingNumbers(viewer, issues.query);

  await editBatch(viewer, numbers.slice(0, BATCH), patch);
  await db().$transaction(async (tx) => {
    for (let start = BATCH; start < numbers.length; start += BATCH) {
      await enqueue(tx, "bulk-edit", { actorId: viewer.id, numbers: numbers.slice(start, start + BATCH), patch });
    }
  });
  return { done: Math.min(numbers.length, BATCH), queued: Math.max(0, numbers.length - BATCH) };
}

export interface BulkJob {
  actorId: number;
  numbers: number[];
  patch: BulkPatch;
}

/** Stops if whoever asked for it has lost the right in the meantime. */
export async function continueBulkEdit({ actorId, numbers, patch }: BulkJob): Promise<void> {
  const actor = await db().user.findUnique({ where: { id: actorId, disabledAt: null }, select: ACTOR_FIELDS });
  if (actor && isMaintainer(actor)) await editBatch(actor, numbers, patch);
}
