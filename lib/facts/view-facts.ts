import { demangle } from "@/lib/analysis/demangle";
import { describeTarget } from "@/lib/catalog/targets";
import type { CombinedFacts } from "./combine-facts";

/** The facts with what the catalog and the demangler add, since neither is sent to the browser. */
export interface FactsView extends CombinedFacts {
  demangledFunction: string | null;
  /** Such as "CDNA3 · MI300X, MI300A", by target. */
  targetNotes: Record<string, string>;
}

const PRODUCTS_NAMED = 3;

function targetNote(target: string): string {
  const { family, products } = describeTarget(target);
  return [family, products.slice(0, PRODUCTS_NAMED).join(", ")].filter(Boolean).join(" · ");
}

export function viewFacts(combined: CombinedFacts): FactsView {
  const { facts } = combined;
  return {
    ...combined,
    demangledFunction: facts.function && demangle(facts.function),
    targetNotes: Object.fromEntries(facts.targets.map((target) => [target, targetNote(target)])),
  };
}
