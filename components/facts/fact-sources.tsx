import type { ReactNode } from "react";
import type { CombinedFacts } from "@/lib/facts/combine-facts";
import { FACT_LABELS, FACT_NAMES, factText } from "@/lib/facts/fact-names";
import { Excerpt, placeName, placeUrl } from "./source-line";

export function FactSources({ combined: { facts, origins } }: { combined: CombinedFacts }): ReactNode {
  return (
    <dl className="grid gap-x-4 text-xs leading-5 sm:grid-cols-[6.5rem_minmax(0,1fr)] sm:gap-y-2">
      {FACT_NAMES.map((name) => {
        const origin = origins[name];
        if (!origin) return null;
        return (
          <div key={name} className="contents">
            <dt className="font-medium max-sm:mt-2">{FACT_LABELS[name]}</dt>
            <dd className="wrap-anywhere text-muted">
              {origin === "corrected" ? (
                "Set by a person"
              ) : (
                <>
                  <a href={placeUrl(origin.source, origin.evidence)} className="link">
                    {placeName(origin.source, origin.evidence)}
                  </a>
                  {origin.evidence && (
                    <>
                      {" "}
                      · {origin.evidence.source}
                      <code className="block font-mono">
                        <Excerpt evidence={origin.evidence} value={factText(facts[name])} />
                      </code>
                    </>
                  )}
                </>
              )}
            </dd>
          </div>
        );
      })}
    </dl>
  );
}
