import { ACTOR_FIELDS, type Actor } from "@/lib/accounts/actor";
import type { SignedCrash } from "@/lib/analysis/signature/sign-crash";
import type { Transaction } from "@/lib/db/client";
import { type Issue, Prisma } from "@/lib/db/generated/client";
import { PREPARED } from "@/lib/db/prepared";
import { compareCrashes } from "@/lib/duplicates/compare-crashes";
import { distinctFrom } from "@/lib/duplicates/distinct-pairs";
import { signatureHolders } from "@/lib/duplicates/signature-holders";
import { recordChanges } from "@/lib/issues/changes";
import { type Compiler, fixStatus } from "./fix-status";

type Fix = Pick<Issue, "number" | "fixedInRocm" | "fixedInLlvm">;

export type SettledIssue = Fix & Pick<Issue, "stateReason" | "duplicateOf" | "regressionOf">;

interface Regression {
  of: number;
  version: string;
  witness: Actor;
}

/** The failure of a compiler that has every one of the fixes. While it lacks one, the crash is known. */
function findRegression(fixes: Fix[], failures: (Compiler & { author: Actor })[]): Regression | null {
  for (const failure of failures) {
    const statuses = fixes.map(({ fixedInRocm: rocm, fixedInLlvm: llvm }) => fixStatus(failure, { rocm, llvm }));
    const index = statuses.findLastIndex((status) => status?.type === "has-fix");
    const [status, fix] = [statuses[index], fixes[index]];
    if (fix && status?.type === "has-fix" && !statuses.some((other) => other?.type === "lacks-fix")) {
      return { of: fix.number, version: status.version, witness: failure.author };
    }
  }
  return null;
}

/** A confidential fix is left out, since the mark would betray it. */
async function fixesOfSameCrash(tx: Transaction, number: number): Promise<Fix[]> {
  const ownSignatures = Prisma.sql`
    SELECT id FROM issue_signatures JOIN signatures ON id = signature_id WHERE issue_number = ${number} AND is_specific`;
  const candidates = await tx.$queryRaw<(Fix & { ours: SignedCrash[]; theirs: SignedCrash[] })[]>`${PREPARED}
    SELECT i.number, i.fixed_in_rocm AS "fixedInRocm", i.fixed_in_llvm AS "fixedInLlvm",
      (SELECT crashes FROM match_profiles WHERE issue_number = ${number}) AS ours,
      (SELECT crashes FROM match_profiles WHERE issue_number = h.source) AS theirs
    FROM (${signatureHolders(ownSignatures)}) h, LATERAL (SELECT * FROM issues WHERE number = h.number OFFSET 0) i
    WHERE coalesce(i.fixed_in_rocm, i.fixed_in_llvm) IS NOT NULL AND NOT i.confidential AND i.number <> ${number}
      AND i.number NOT IN (${distinctFrom(number)})
    ORDER BY i.fixed_in_rocm_key NULLS FIRST, i.number DESC`;
  const reported = (crashes: SignedCrash[]): SignedCrash[] => crashes.filter((crash) => !crash.isOfOtherVersion);
  return candidates.filter(({ ours, theirs }) => compareCrashes(reported(ours), reported(theirs))?.strength === "same");
}

/** Sets or clears the issue's mark as a possible regression, and tells the fixed issue's followers of a new one. */
export async function markRegression(tx: Transaction, issue: SettledIssue): Promise<void> {
  const { number } = issue;
  // A duplicate's sightings speak through its original.
  const isOwnBug = issue.duplicateOf === null && issue.stateReason !== "invalid";
  const own = isOwnBug && (issue.fixedInRocm || issue.fixedInLlvm) ? [issue] : [];
  const others = isOwnBug ? await fixesOfSameCrash(tx, number) : [];
  const failures =
    own.length + others.length === 0
      ? []
      : await tx.sighting.findMany({
          where: { issueNumber: number, outcome: "fails", dismissed: false, private: false },
          select: { rocmVersion: true, llvmMajor: true, author: { select: ACTOR_FIELDS } },
          orderBy: { id: "asc" },
        });
  const regression = findRegression(own, failures) ?? findRegression(others, failures);
  if ((regression?.of ?? null) === issue.regressionOf) return;
  await tx.issue.updateMany({ where: { number }, data: { regressionOf: regression?.of ?? null } });
  if (regression) {
    await recordChanges(tx, regression.witness, regression.of, [
      { type: "regression", issue: number, version: regression.version },
    ]);
  }
}
