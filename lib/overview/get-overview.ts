import type { Viewer } from "@/lib/accounts/actor";
import { requireReader } from "@/lib/accounts/tracker";
import { countFailures, type TargetTally } from "./count-failures";
import { countMonths, type Month } from "./count-months";
import { countPasses } from "./count-passes";
import { countSignatures } from "./count-signatures";
import type { Tally } from "./tally";

export interface Overview {
  targets: TargetTally[];
  passes: Tally[];
  signatures: Tally[];
  months: Month[];
}

export async function getOverview(viewer: Viewer, now: Date = new Date()): Promise<Overview> {
  await requireReader(viewer);
  const [targets, passes, signatures, months] = await Promise.all([
    countFailures(viewer),
    countPasses(viewer),
    countSignatures(viewer),
    countMonths(viewer, now),
  ]);
  return { targets, passes, signatures, months };
}
