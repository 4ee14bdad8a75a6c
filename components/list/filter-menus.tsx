import { clsx } from "clsx";
import type { ReactElement, ReactNode } from "react";
import { facetOptionsAction } from "@/app/issues/actions";
import { OptionList } from "@/components/ui/option-list";
import { Popover } from "@/components/ui/popover";
import { requiredTerms, searchUrl, withTerm } from "@/lib/search/edit-query";
import { FACET_LABELS, type FacetName } from "@/lib/search/facet-names";
import { SORTS } from "@/lib/search/sorts";

/** Each menu with its key, if it has one. */
const MENUS: [FacetName, string?][] = [
  ["target"],
  ["rocm"],
  ["pass"],
  ["label", "l"],
  ["author", "u"],
  ["assignee", "a"],
  ["milestone", "m"],
];

function valuesIn(query: string, key: string): string[] {
  return requiredTerms(query).flatMap((term) => (term.key === key ? term.values.map(({ text }) => text) : []));
}

function trigger(name: string, isSet: boolean, key?: string): ReactElement {
  return (
    <button
      type="button"
      data-key={key}
      className={clsx("button-quiet gap-0.5 px-1.5", isSet && "font-medium text-accent")}
    >
      {name} <i className="icon lucide--chevron-down size-3.5!" />
    </button>
  );
}

function FacetMenu({ facet, query, shortcut }: { facet: FacetName; query: string; shortcut?: string }): ReactNode {
  const chosen = valuesIn(query, facet);
  return (
    <Popover
      name={FACET_LABELS[facet]}
      trigger={trigger(FACET_LABELS[facet], chosen.length > 0, shortcut)}
      className="w-80"
    >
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
            <i
              className={clsx(
                "icon lucide--check",
                (chosen ? chosen === sort : index === 0) ? "text-accent" : "invisible",
              )}
            />{" "}
            {label}
          </a>
        ))
      }
    </Popover>
  );
}

export function FilterMenus({ query }: { query: string }): ReactNode {
  return (
    <div className="-mx-2 flex flex-wrap sm:ml-auto">
      {MENUS.map(([facet, shortcut]) => (
        <FacetMenu key={facet} facet={facet} query={query} shortcut={shortcut} />
      ))}
      <SortMenu query={query} />
    </div>
  );
}
