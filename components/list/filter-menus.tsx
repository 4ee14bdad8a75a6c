import { clsx } from "clsx";
import { Check, ChevronDown } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { facetOptionsAction } from "@/app/issues/actions";
import { OptionList } from "@/components/ui/option-list";
import { Popover } from "@/components/ui/popover";
import { requiredTerms, searchUrl, withTerm } from "@/lib/search/edit-query";
import type { FacetName } from "@/lib/search/facets";
import { SORTS } from "@/lib/search/sorts";

const FACETS: Record<FacetName, string> = { label: "Label", target: "Target", rocm: "ROCm", pass: "Pass" };

function valuesIn(query: string, key: string): string[] {
  return requiredTerms(query).flatMap((term) => (term.key === key ? term.values.map(({ text }) => text) : []));
}

function trigger(name: string, isSet: boolean): ReactElement {
  return (
    <button type="button" className={clsx("button-quiet gap-0.5 max-sm:px-1.5", isSet && "font-medium text-accent")}>
      {name} <ChevronDown className="size-3.5!" />
    </button>
  );
}

function FacetMenu({ facet, query }: { facet: FacetName; query: string }): ReactNode {
  const chosen = valuesIn(query, facet);
  return (
    <Popover name={FACETS[facet]} trigger={trigger(FACETS[facet], chosen.length > 0)} className="w-80">
      {() => (
        <OptionList
          name={`Filter by ${facet === "rocm" ? "ROCm version" : facet}`}
          chosen={chosen}
          load={() => facetOptionsAction(withTerm(query, facet, null), facet)}
          onPick={({ value }) =>
            location.assign(searchUrl(withTerm(query, facet, chosen.includes(value) ? null : value)))
          }
        />
      )}
    </Popover>
  );
}

function SortMenu({ query }: { query: string }): ReactNode {
  const chosen = valuesIn(query, "sort").at(-1);
  return (
    <Popover name="Sort" trigger={trigger("Sort", chosen !== undefined)} className="w-56 p-1">
      {() =>
        Object.entries(SORTS).map(([sort, { label }], index) => (
          <a key={sort} href={searchUrl(withTerm(query, "sort", index === 0 ? null : sort))} className="menu-item">
            <Check className={(chosen ? chosen === sort : index === 0) ? "text-accent" : "invisible"} /> {label}
          </a>
        ))
      }
    </Popover>
  );
}

export function FilterMenus({ query }: { query: string }): ReactNode {
  return (
    <div className="-mx-2 flex flex-wrap sm:ml-auto">
      {(Object.keys(FACETS) as FacetName[]).map((facet) => (
        <FacetMenu key={facet} facet={facet} query={query} />
      ))}
      <SortMenu query={query} />
    </div>
  );
}
