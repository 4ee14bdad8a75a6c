"use client";

import { type ReactNode, useMemo } from "react";
import { EmptyState } from "@/components/ui/page-parts";
import { useFetched } from "@/components/ui/use-fetched";
import type { IssueList as List } from "@/lib/issues/get-issue-list";
import { type Packed, unpack } from "@/lib/packed";
import type { StateCounts } from "@/lib/search/count-matches";
import { addTerm, searchUrl, withState } from "@/lib/search/edit-query";
import { FacetPanel } from "./facet-panel";
import { IssueRow } from "./issue-row";
import { ListHead } from "./list-head";
import { useSelection } from "./use-selection";

function NoMatch({ query, elsewhere }: { query: string; elsewhere: number }): ReactNode {
  return (
    <EmptyState icon={<i className="icon lucide--search-x" />} title="No issue matches">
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

interface Props {
  query: string;
  packed: Packed<List>;
  canSelect?: boolean;
}

export function IssueList({ query, packed, canSelect }: Props): ReactNode {
  const list = useMemo(() => unpack(packed), [packed]);
  const { items, previous, next } = list;
  const countsUrl = `/api/v1/search/counts?${new URLSearchParams({ q: withState(query, null) })}`;
  const fetchedCounts = useFetched<StateCounts>(list.counts ? null : countsUrl, list);
  const counts = list.counts ?? fetchedCounts;
  const shown = items.map(({ number }) => number);
  const picking = useSelection(shown);
  const selection = canSelect ? picking : null;
  const narrow = (key: string, value: string): string => searchUrl(addTerm(query, key, value));
  const pageUrl = (cursor: string): string => `${searchUrl(query)}&cursor=${cursor}`;
  const exportUrl = (format: string): string => `/api/v1/search/export?${new URLSearchParams({ q: query, format })}`;

  return (
    <div className="grid items-start gap-6 lg:grid-cols-[minmax(0,1fr)_12rem]">
      <div className="min-w-0">
        <div className="@container card">
          <ListHead query={query} counts={counts} isLong={!list.counts} shown={shown} selection={selection} />
          {items.length === 0 ? (
            <NoMatch query={query} elsewhere={counts ? counts.open + counts.closed : 0} />
          ) : (
            <ul aria-label="Issues" className="divide-y">
              {items.map((issue) => (
                <IssueRow key={issue.number} issue={issue} selection={selection} narrow={narrow} />
              ))}
            </ul>
          )}
        </div>
        {(previous || next) && (
          <nav aria-label="Pages" className="mt-4 flex justify-center gap-2">
            {previous && (
              <a href={pageUrl(previous)} rel="prev" className="button pl-2">
                <i className="icon lucide--chevron-left" /> Previous
              </a>
            )}
            {next && (
              <a href={pageUrl(next)} rel="next" className="button pr-2">
                Next <i className="icon lucide--chevron-right" />
              </a>
            )}
          </nav>
        )}
        {items.length > 0 && (
          <p className="mt-4 text-center text-muted text-xs">
            Download all matches as{" "}
            <a href={exportUrl("csv")} download className="link">
              CSV
            </a>{" "}
            or{" "}
            <a href={exportUrl("json")} download className="link">
              JSON
            </a>
          </p>
        )}
      </div>
      <FacetPanel query={query} version={list} />
    </div>
  );
}
