import type { SignedCrash } from "@/lib/analysis/signature/sign-crash";
import type { FailureKind, Symptom } from "@/lib/analysis/types";
import type { RunOutcome, ToolchainInfo } from "@/lib/compilers/types";
import { compareCrashes } from "@/lib/duplicates/compare-crashes";
import { supersedes } from "./toolchain-order";

export const VERDICTS = ["fails", "different-failure", "works", "inconclusive"] as const;
export type Verdict = (typeof VERDICTS)[number];

export interface Judgement {
  verdict: Verdict;
  /** Why it is neither "fails" nor "works". */
  reason: string | null;
}

export interface ReportedBug {
  symptom: Symptom | null;
  crashes: SignedCrash[];
}

export interface Place {
  toolchain: ToolchainInfo;
  target: string;
}

export interface Attempt extends Place {
  outcome: RunOutcome;
  caveat: string | null;
  crashes: SignedCrash[];
}

const NOT_SEEN_BY_COMPILING: Partial<Record<Symptom, string>> = {
  "wrong-result": "a wrong result",
  "runtime-fault": "a fault at run time",
  hang: "a hang",
  slow: "a matter of speed",
};

const NO_ANSWER: Record<Exclude<RunOutcome, "ok" | "fails">, string> = {
  "unsupported-target": "This compiler does not know the processor.",
  "rejected-input": "This compiler did not accept the file or the command.",
  timeout: "The compiler ran into a cap before it finished.",
};

/** Release builds leave both out. */
const NEEDS_ASSERTIONS: FailureKind[] = ["assertion", "unreachable"];

function isReportedFailure({ symptom, crashes }: ReportedBug, attempt: Attempt): boolean {
  if (attempt.outcome !== "fails" || attempt.caveat) return false;
  // A report that shows no failure of its own is about whatever its reproducer does.
  if (crashes.length === 0) return !(symptom && symptom in NOT_SEEN_BY_COMPILING);
  return compareCrashes(crashes, attempt.crashes) !== null;
}

function whyCleanSaysNothing(bug: ReportedBug, { toolchain, target }: Attempt, failures: Attempt[]): string | null {
  const unseen = bug.symptom && NOT_SEEN_BY_COMPILING[bug.symptom];
  if (unseen) return `The bug is ${unseen}, which a clean compile does not rule out.`;
  const onTarget = failures.filter((failure) => failure.target === target);
  if (onTarget.length === 0)
    return `No toolchain has shown the reported failure with this file and command for ${target}.`;
  const comparable = onTarget.filter((failure) => failure.toolchain.vendor === toolchain.vendor);
  if (comparable.length === 0) return "It has failed only on another vendor's compiler.";
  const crashes = [...bug.crashes.slice(0, 1), ...comparable.flatMap((failure) => failure.crashes.slice(0, 1))];
  const isAssertion = crashes.some(({ traits }) => NEEDS_ASSERTIONS.includes(traits.kind));
  return isAssertion && !toolchain.hasAssertions ? "The bug is an assertion, and this build has assertions off." : null;
}

/** What each attempt with one file and command says of the reported bug. */
export function judgeAttempts<Each extends Attempt>(bug: ReportedBug, attempts: Each[]): (Each & Judgement)[] {
  const failures: Attempt[] = attempts.filter((attempt) => isReportedFailure(bug, attempt));
  const judge = (attempt: Attempt): Judgement => {
    if (failures.includes(attempt)) return { verdict: "fails", reason: null };
    if (attempt.caveat) return { verdict: "inconclusive", reason: attempt.caveat };
    if (attempt.outcome === "fails")
      return { verdict: "different-failure", reason: "It fails, but not as the report does." };
    const reason = attempt.outcome === "ok" ? whyCleanSaysNothing(bug, attempt, failures) : NO_ANSWER[attempt.outcome];
    return { verdict: reason ? "inconclusive" : "works", reason };
  };
  return attempts.map((attempt) => ({ ...attempt, ...judge(attempt) }));
}

/** Whether every failure is answered by the newest version of its vendor's compiler. Null if nothing failed. */
export function worksNow(attempts: (Attempt & Judgement)[], unanswered: Place[] = []): boolean | null {
  const failures = attempts.filter(({ verdict }) => verdict === "fails");
  if (failures.length === 0) return null;
  const places = new Map(failures.map((failure) => [`${failure.target} ${failure.toolchain.vendor}`, failure]));
  return [...places.values()].every((failure) => {
    const line = [...attempts, ...unanswered].filter(
      ({ target, toolchain }) => target === failure.target && toolchain.vendor === failure.toolchain.vendor,
    );
    const newest: Partial<Attempt & Judgement>[] = line.filter(
      (a) => !line.some((b) => supersedes(b.toolchain, a.toolchain)),
    );
    // One version may be there with assertions and without.
    return newest.some(({ verdict }) => verdict === "works") && newest.every(({ outcome }) => outcome !== "fails");
  });
}
