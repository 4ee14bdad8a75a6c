import type { Viewer } from "@/lib/accounts/actor";
import { requireReader } from "@/lib/accounts/tracker";
import { describeTarget, knownTargets, processorId, processorOfName } from "@/lib/catalog/targets";
import { Refusal } from "@/lib/errors";
import { countFailures, openOnTarget } from "./count-failures";
import { countPasses } from "./count-passes";
import { mostFirst, type Tally } from "./tally";

export interface Family {
  name: string;
  targets: (Tally & { products: string[] })[];
}

/** Every target of the catalog or of an open issue. The families with the most open issues come first. */
export async function listFamilies(viewer: Viewer): Promise<Family[]> {
  await requireReader(viewer);
  const counts = new Map((await countFailures(viewer)).map(({ name, count }) => [name, count]));
  const families = new Map<string, Family["targets"]>();
  for (const id of new Set([...knownTargets(), ...counts.keys()])) {
    const { family, products } = describeTarget(id);
    const name = family ?? "Other targets";
    const target = { name: id, count: counts.get(id) ?? 0, query: openOnTarget(id), products };
    families.set(name, [...(families.get(name) ?? []), target]);
  }
  const total = ({ targets }: Family): number => targets.reduce((sum, { count }) => sum + count, 0);
  return [...families]
    .map(([name, targets]) => ({ name, targets: targets.sort(mostFirst) }))
    .sort((a, b) => total(b) - total(a) || a.name.localeCompare(b.name, "en", { numeric: true }));
}

export interface TargetPage {
  id: string;
  family: string | null;
  products: string[];
  /** Finds its open issues. */
  query: string;
  releases: Tally[];
  passes: Tally[];
}

/** `name` is a processor in any spelling, a product or a code name. */
export async function getTarget(viewer: Viewer, name: string): Promise<TargetPage> {
  await requireReader(viewer);
  const id = processorId(name) ?? processorOfName(name);
  if (!id) throw new Refusal("not-found", `"${name}" is not a GPU target or product.`);
  const [[failures], passes] = await Promise.all([countFailures(viewer, id), countPasses(viewer, id)]);
  return { id, ...describeTarget(id), query: openOnTarget(id), releases: failures?.releases ?? [], passes };
}
