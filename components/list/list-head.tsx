import { clsx } from "clsx";
import { type ReactNode, useState } from "react";
import { BulkBar } from "@/components/triage/bulk-bar";
import { FailureNotice, Notice } from "@/components/ui/notice";
import { useAction } from "@/components/ui/use-action";
import type { StateCounts } from "@/lib/search/count-matches";
import { searchUrl, stateInQuery, withState } from "@/lib/search/edit-query";
import { formatCount } from "@/lib/text/format-count";
import type { BulkOutcome } from "@/lib/triage/bulk-edit";
import { FilterMenus } from "./filter-menus";
import type { Selection } from "./use-selection";

const TABS = [
  { state: "open", name: "Open", icon: "lucide--circle-dot" },
  { state: "closed", name: "Closed", icon: "lucide--circle-check" },
] as const;

function StateTabs({
  query,
  counts,
  isLong,
}: {
  query: string;
  isLong: boolean;
  counts: StateCounts | null;
}): ReactNode {
  const shownState = stateInQuery(query);
  return TABS.map(({ state, name, icon }) => (
    <a
      key={state}
      href={searchUrl(withState(query, state === shownState ? null : state))}
      aria-current={state === shownState}
      className={clsx(
        "flex h-8 items-center gap-1.5 hover:text-ink",
        // Leaves room for a count that is on its way.
        isLong && "min-w-30",
        state === shownState ? "font-semibold" : "text-muted",
      )}
    >
      <i className={clsx("icon", icon)} />{" "}
      {counts ? `${formatCount(counts[state], counts[state] === counts.cap)} ${name}` : name}
    </a>
  ));
}

function describeOutcome({ done, queued }: BulkOutcome): string {
  const changed = `Changed ${done === 1 ? "1 issue" : `${done} issues`}.`;
  return queued > 0 ? `${changed} The other ${queued.toLocaleString("en")} follow in the background.` : changed;
}

interface Props {
  query: string;
  counts: StateCounts | null;
  /** It has several pages. */
  isLong: boolean;
  shown: number[];
  /** Null for someone who cannot edit many issues. */
  selection: Selection | null;
}

export function ListHead({ query, counts, isLong, shown, selection }: Props): ReactNode {
  const action = useAction();
  const [outcome, setOutcome] = useState<BulkOutcome | null>(null);
  const state = stateInQuery(query);
  const matches = counts ? (state ? counts[state] : counts.open + counts.closed) : shown.length;
  const isCapped =
    counts !== null && TABS.some((tab) => (state ?? tab.state) === tab.state && counts[tab.state] === counts.cap);
  const selected = selection?.isEverything ? matches : (selection?.numbers.length ?? 0);
  const isWholePage = selected > 0 && selection?.numbers.length === shown.length;

  return (
    <>
      <div className="card-head gap-x-3">
        {selection && shown.length > 0 && (
          <input
            type="checkbox"
            aria-label="Select all on this page"
            checked={isWholePage}
            onChange={() => selection.set(isWholePage ? [] : shown)}
            className="size-4"
          />
        )}
        {selection && selected > 0 ? (
          <>
            <span className="font-semibold leading-8">
              {formatCount(selected, isCapped && selection.isEverything)} selected
            </span>
            {isWholePage && selected < matches && (
              <button type="button" className="link" onClick={() => selection.set("everything")}>
                Select all {formatCount(matches, isCapped)}
              </button>
            )}
            <BulkBar
              issues={selection.isEverything ? { query } : selection.numbers}
              count={selected}
              isCapped={isCapped && selection.isEverything}
              action={action}
              onDone={(done) => {
                setOutcome(done);
                selection.set([]);
              }}
            />
          </>
        ) : (
          <>
            <StateTabs query={query} counts={counts} isLong={isLong} />
            <FilterMenus query={query} />
          </>
        )}
      </div>
      {(action.failure || outcome) && (
        <div className="border-b p-2">
          {action.failure ? (
            <FailureNotice failure={action.failure} />
          ) : (
            outcome && <Notice tone="success">{describeOutcome(outcome)}</Notice>
          )}
        </div>
      )}
    </>
  );
}
