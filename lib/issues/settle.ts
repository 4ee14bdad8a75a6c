import type { Transaction } from "@/lib/db/client";
import { markRegression } from "@/lib/regressions/mark-regression";
import { afterIssueChange } from "@/lib/routing/after-issue-change";
import { copyFromDuplicates } from "@/lib/sightings/store-sightings";
import { unsafeLockIssue } from "./visibility";

/**
 * Brings up to date what follows from an issue's sightings, crashes and state, on it and on the issue
 * that it duplicates. The caller holds its lock; duplicates are always locked before their originals.
 */
export async function settle(tx: Transaction, number: number): Promise<void> {
  const issue = await tx.issue.findUniqueOrThrow({ where: { number } });
  await markRegression(tx, issue);
  if (issue.duplicateOf !== null) await settleOriginal(tx, issue.duplicateOf);
}

export async function settleOriginal(tx: Transaction, original: number): Promise<void> {
  await unsafeLockIssue(tx, original);
  await copyFromDuplicates(tx, original);
  await settle(tx, original);
  await afterIssueChange(tx, null, original);
}
