import type { RunOutcome } from "@/lib/compilers/types";
import type { Verdict } from "@/lib/runs/judge-results";

export const VERDICT_LOOKS: Record<Verdict, { name: string; colours: string }> = {
  fails: { name: "fails", colours: "bg-danger-soft text-danger" },
  "different-failure": { name: "different failure", colours: "bg-warning-soft text-warning" },
  works: { name: "works", colours: "bg-success-soft text-success" },
  inconclusive: { name: "inconclusive", colours: "bg-hover text-muted" },
};

const INCONCLUSIVE: Partial<Record<RunOutcome, string>> = {
  ok: "compiles, inconclusive",
  "unsupported-target": "unknown processor",
  "rejected-input": "rejected input",
  timeout: "over a cap",
};

export function resultName({ verdict, outcome }: { verdict: Verdict; outcome: RunOutcome }): string {
  return (verdict === "inconclusive" && INCONCLUSIVE[outcome]) || VERDICT_LOOKS[verdict].name;
}
