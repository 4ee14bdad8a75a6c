"use client";

import { clsx } from "clsx";
import { ChevronLeft, ChevronRight, CircleCheck, CircleDot, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { EmptyState } from "@/components/ui/page-parts";
import type { IssueList as List } from "@/lib/issues/get-issue-list";
import { editQuery, searchUrl, stateInQuery, term, withState } from "@/lib/search/edit-query";
import { FilterMenus } from "./filter-menus";
import { IssueRow } from "./issue-row";

const TABS = [
  { state: "open", name: "Open", Icon: CircleDot },
  { state: "closed", name: "Closed", Icon: CircleCheck },
] as const;

function NoMatch({ query, elsewhere }: { query: string; elsewhere: number }): ReactNode {
  return (
    <EmptyState icon={<SearchX />} title="No issue matches">
      {elsewhere > 0 ? (
        <a href={searchUrl(withState(query, null))} className="link">
          Show the {elsewhere === 1 ? "match" : `${elsewhere.toLocaleString("en")} matches`} among open and closed
          issues
        </a>
      ) : (
        <p>
          Try fewer words, or{" "}
          <a href="/issues" className="link">
            clear the search
          </a>
          .
        </p>
      )}
    </EmptyState>
  );
}

export function IssueList({
  query,
  list: { items, counts, previous, next },
}: {
  query: string;
  list: List;
}): ReactNode {
  const shownState = stateInQuery(query);
  const narrow = (key: string, value: string): string => {
    const isSame = (known: { key: string; values: { text: string }[] }): boolean =>
      known.key === key && known.values[0]?.text === value;
    return searchUrl(editQuery(query, isSame, term(key, value)));
  };
  const pageUrl = (cursor: string): string => `${searchUrl(query)}&cursor=${cursor}`;

  return (
    <>
      <div className="card">
        <div className="card-head gap-x-4">
          {TABS.map(({ state, name, Icon }) => (
            <a
              key={state}
              href={searchUrl(withState(query, state === shownState ? null : state))}
              aria-current={state === shownState}
              className={clsx(
                "flex h-8 items-center gap-1.5 hover:text-ink",
                state === shownState ? "font-semibold" : "text-muted",
              )}
            >
              <Icon /> {`${counts[state].toLocaleString("en")} ${name}`}
            </a>
          ))}
          <FilterMenus query={query} />
        </div>
        {items.length === 0 ? (
          <NoMatch query={query} elsewhere={counts.open + counts.closed} />
        ) : (
          <ul aria-label="Issues" className="divide-y">
            {items.map((issue) => (
              <IssueRow key={issue.number} issue={issue} narrow={narrow} />
            ))}
          </ul>
        )}
      </div>
      {(previous || next) && (
        <nav aria-label="Pages" className="mt-4 flex justify-center gap-2">
          {previous && (
            <a href={pageUrl(previous)} rel="prev" className="button pl-2">
              <ChevronLeft /> Previous
            </a>
          )}
          {next && (
            <a href={pageUrl(next)} rel="next" className="button pr-2">
              Next <ChevronRight />
            </a>
          )}
        </nav>
      )}
    </>
  );
}
