import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import type { CombinedFacts } from "@/lib/facts/combine-facts";
import { FACT_LABELS, factText } from "@/lib/facts/fact-names";
import { placeName } from "./source-line";

export function Conflicts({ combined: { conflicts, facts, origins } }: { combined: CombinedFacts }): ReactNode {
  return conflicts.map(({ fact, value, evidence, source }) => {
    const origin = origins[fact];
    const stronger = origin !== "corrected" && origin?.evidence ? `the ${origin.evidence.source}` : "stronger evidence";
    return (
      <Notice key={`${fact} ${value} ${evidence.line}`} tone="warning">
        {FACT_LABELS[fact]}: the {evidence.source} ({placeName(source, evidence)}) says <b>{value}</b>, but {stronger}{" "}
        says <b>{factText(facts[fact])}</b>, which is used.
      </Notice>
    );
  });
}
