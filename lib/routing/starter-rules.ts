import type { Transaction } from "@/lib/db/client";

/** Only what the facts settle: they do not say whether the input is valid, or whether the compiler or its output is slow. */
const STARTER_RULES: [name: string, query: string, label: string][] = [
  ["Crashes", "symptom:crash", "crash"],
  ["Wrong results", "symptom:wrong-result", "miscompilation"],
  ["Compile errors", "symptom:compile-error", "compile-error"],
  ["Hangs", "symptom:hang", "hang"],
  ["GPU faults", "symptom:runtime-fault", "runtime-fault"],
  ["Verifier failures", "kind:verifier", "verifier"],
];

/** After the starter labels. */
export async function createStarterRules(tx: Transaction): Promise<void> {
  for (const [name, query, key] of STARTER_RULES) {
    await tx.routingRule.create({ data: { name, query, effect: "label", label: { connect: { key } } } });
  }
}
