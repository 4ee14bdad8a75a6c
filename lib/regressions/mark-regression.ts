import { ACTOR_FIELDS, type Actor } from "@/lib/accounts/actor";
import type { Transaction } from "@/lib/db/client";
import type { Issue } from "@/lib/db/generated/client";
import { recordChanges } from "@/lib/issues/changes";
import { type Compiler, fixStatus } from "./fix-status";

type Fix = Pick<Issue, "number" | "fixedInRocm" | "fixedInLlvm">;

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

async function fixesOfSameCrash(_tx: Transaction, _number: number): Promise<Fix[]> {
  return [];
}

/** Sets or clears the issue's mark as a possible regression, and tells the fixed issue's followers of a new one. */
export async function markRegression(tx: Transaction, issue: Issue): Promise<void> {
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
