import type { RunRecord, RunResultRecord } from "./get-runs";

/** Of one vendor's results for one target, oldest first. */
function summariseLine(results: RunResultRecord[]): string | null {
  const [first, last] = [results.findIndex(fails), results.findLastIndex(fails)];
  if (first === -1) return null;
  const name = (index: number): string => results[index]?.toolchain.name ?? "";
  const lastGood = results.findLastIndex(({ verdict }, index) => verdict === "works" && index < first);
  const fixed = results.findIndex(({ verdict }, index) => verdict === "works" && index > last);
  return [
    lastGood === -1 ? `fails on ${name(first)}` : `last good ${name(lastGood)}, first bad ${name(first)}`,
    ...(last === first ? [] : [`last bad ${name(last)}`]),
    ...(fixed === -1 ? [] : [`first fixed ${name(fixed)}`]),
  ].join(", ");
}

function fails({ verdict }: RunResultRecord): boolean {
  return verdict === "fails";
}

/** Such as "gfx90a, gfx942: fails on LLVM 19.1.7, first fixed LLVM 22.1.8". */
export function summariseRun({ results, targets }: Pick<RunRecord, "results" | "targets">): string[] {
  const targetsByLine = new Map<string, string[]>();
  for (const vendor of new Set(results.map(({ toolchain }) => toolchain.vendor))) {
    for (const target of targets) {
      const line = summariseLine(results.filter((each) => each.target === target && each.toolchain.vendor === vendor));
      if (line) targetsByLine.set(line, [...(targetsByLine.get(line) ?? []), target]);
    }
  }
  return [...targetsByLine].map(([line, alike]) => `${alike.join(", ")}: ${line}`);
}
