import { describeRange, type VersionVerdict } from "./describe-range";
import type { RunRecord, RunResultRecord } from "./get-runs";

function verdictOf({ toolchain, verdict }: RunResultRecord): VersionVerdict {
  return { name: toolchain.name, isBad: verdict === "fails", isGood: verdict === "works", wasRun: true };
}

/** Such as "gfx90a, gfx942: fails on LLVM 19.1.7, first fixed LLVM 22.1.8". */
export function summariseRun({ results, targets }: Pick<RunRecord, "results" | "targets">): string[] {
  const targetsByLine = new Map<string, string[]>();
  for (const vendor of new Set(results.map(({ toolchain }) => toolchain.vendor))) {
    for (const target of targets) {
      const versions = results.filter((each) => each.target === target && each.toolchain.vendor === vendor);
      const line = describeRange(versions.map(verdictOf)).join(", ");
      if (line) targetsByLine.set(line, [...(targetsByLine.get(line) ?? []), target]);
    }
  }
  return [...targetsByLine].map(([line, alike]) => `${alike.join(", ")}: ${line}`);
}
