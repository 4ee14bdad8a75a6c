"use client";

import { clsx } from "clsx";
import { type ReactNode, useState } from "react";
import { useFetched } from "@/components/ui/use-fetched";
import { hasTerm, searchUrl, toggleTerm } from "@/lib/search/edit-query";
import { FACET_LABELS, type FacetName, MAIN_FACETS } from "@/lib/search/facet-names";
import type { Facets, FacetValue } from "@/lib/search/facets";
import { formatCount } from "@/lib/text/format-count";

const SHOWN = 5;

interface FacetProps {
  name: FacetName;
  values: FacetValue[];
  query: string;
  isCapped: boolean;
}

function Facet({ name, values, query, isCapped }: FacetProps): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  if (values.length === 0) return null;
  return (
    <section aria-label={FACET_LABELS[name]}>
      <h2 className="mb-1 px-2 font-medium text-muted text-xs">{FACET_LABELS[name]}</h2>
      <ul>
        {values.slice(0, showsAll ? undefined : SHOWN).map(({ value, count }) => {
          const isChosen = hasTerm(query, name, value);
          return (
            <li key={value}>
              <a
                href={searchUrl(toggleTerm(query, name, value))}
                title={value}
                aria-current={isChosen}
                className={clsx("menu-item py-1 text-[13px]", isChosen && "bg-accent-soft font-medium text-accent")}
              >
                <span className="flex-1 truncate">{value}</span>{" "}
                <span className="text-muted text-xs tabular-nums">{formatCount(count, isCapped)}</span>
                {isChosen && <i className="icon lucide--x size-3!" />}
              </a>
            </li>
          );
        })}
      </ul>
      {values.length > SHOWN && !showsAll && (
        <button type="button" className="button-quiet text-xs" onClick={() => setShowsAll(true)}>
          {values.length - SHOWN} more
        </button>
      )}
    </section>
  );
}

/** Counted after the list is shown, in a column whose place is kept for it. `version` changes with the issues. */
export function FacetPanel({ query, version }: { query: string; version: unknown }): ReactNode {
  const facets = useFetched<Facets>(`/api/v1/search/facets?${new URLSearchParams({ q: query })}`, version);
  return (
    <aside
      aria-label="Narrow the search"
      className="-mx-2 grid min-w-0 grid-cols-2 gap-4 sm:grid-cols-3 lg:grid-cols-1"
    >
      {facets &&
        MAIN_FACETS.map((name) => (
          <Facet key={name} name={name} values={facets.values[name] ?? []} query={query} isCapped={facets.isCapped} />
        ))}
    </aside>
  );
}
