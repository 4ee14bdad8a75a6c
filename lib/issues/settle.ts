import type { Transaction } from "@/lib/db/client";
import { PREPARED } from "@/lib/db/prepared";
import { markRegression, type SettledIssue } from "@/lib/regressions/mark-regression";
import { afterIssueChange } from "@/lib/routing/after-issue-change";
import { copyFromDuplicates } from "@/lib/sightings/store-sightings";
import { unsafeLockIssue } from "./visibility";

/**
 * Brings up to date what follows from an issue's sightings, crashes and state, on it and on the issue
 * that it duplicates. The caller holds its lock; duplicates are always locked before their originals.
 */
export async function settle(tx: Transaction, number: number): Promise<void> {
  const [issue] = await tx.$queryRaw<[SettledIssue]>`${PREPARED}
    WITH counted AS (
      SELECT count(*)::int AS failures FROM sightings
      WHERE issue_number = ${number} AND outcome = 'fails' AND NOT dismissed AND NOT private
    ), stored AS (
      UPDATE issues SET failure_count = failures FROM counted WHERE number = ${number} AND failure_count <> failures
    )
    SELECT number, state_reason AS "stateReason", duplicate_of AS "duplicateOf", regression_of AS "regressionOf",
      fixed_in_rocm AS "fixedInRocm", fixed_in_llvm AS "fixedInLlvm"
    FROM issues WHERE number = ${number}`;
  await markRegression(tx, issue);
  if (issue.duplicateOf !== null) await settleOriginal(tx, issue.duplicateOf);
}

export async function settleOriginal(tx: Transaction, original: number): Promise<void> {
  await unsafeLockIssue(tx, original);
  await copyFromDuplicates(tx, original);
  await settle(tx, original);
  await afterIssueChange(tx, null, original);
}
