import type { Transaction } from "@/lib/db/client";

const STARTER_LABELS: [name: string, color: string, description: string][] = [
  ["crash", "#e5484d", "The compiler crashes"],
  ["crash-on-valid", "#d6409f", "The compiler crashes on correct input"],
  ["crash-on-invalid", "#ab4aba", "The compiler crashes where it should give a diagnostic"],
  ["miscompilation", "#f76b15", "The compiled code does the wrong thing"],
  ["compile-error", "#a18072", "Correct input is rejected"],
  ["hang", "#6e56cf", "The compiler or the kernel never finishes"],
  ["runtime-fault", "#ad7f58", "The compiled code faults on the GPU"],
  ["verifier", "#00a2c7", "The IR or machine verifier rejects the code"],
  ["slow-compile", "#3e63dd", "Compiling takes too much time or memory"],
  ["performance", "#0090ff", "The compiled code is slower than it should be"],
  ["regression", "#e54666", "It worked in an earlier release"],
  ["confirmed", "#30a46c", "A maintainer has reproduced it"],
  ["needs-info", "#e2a336", "Waiting for the reporter"],
  ["needs-reduction", "#12a594", "The reproducer is too large to work with"],
  ["good first issue", "#46a758", "A good way into the code"],
];

export async function createStarterLabels(tx: Transaction): Promise<void> {
  await tx.label.createMany({
    data: STARTER_LABELS.map(([name, color, description]) => ({ name, key: name, color, description })),
  });
}
