import type { ReactNode } from "react";
import { markNotDuplicateAction } from "@/app/issues/[number]/actions";
import { updateIssueAction } from "@/app/issues/actions";
import { SidebarSection } from "@/components/issue/triage-picker";
import { ActionButton } from "@/components/ui/action-button";
import { useFetched } from "@/components/ui/use-fetched";
import type { Suggestion } from "@/lib/duplicates/suggestions";
import { isOriginalOf } from "@/lib/duplicates/which-stays";
import type { IssueHead } from "@/lib/issues/issue-columns";
import { SuggestionItem } from "./suggestion-item";

const SHOWN = 5;
const SMALL_BUTTON = "button h-6 px-1.5 font-normal text-xs";

function MergeButton({ number, match }: { number: number; match: Suggestion }): ReactNode {
  const isOriginal = isOriginalOf(number, match);
  if (!isOriginal && match.state !== "open") return null;
  const [duplicate, duplicateOf] = isOriginal ? [number, match.number] : [match.number, number];
  return (
    <ActionButton
      className={SMALL_BUTTON}
      action={() => updateIssueAction(duplicate, { stateReason: "duplicate", duplicateOf })}
    >
      {isOriginal ? `Duplicate of #${match.number}` : `Close #${match.number} as a duplicate`}
    </ActionButton>
  );
}

/** Fetched once the page is up, and last in its column, so that it neither delays nor moves anything. */
export function IssueSuggestions({ issue, canDecide }: { issue: IssueHead; canDecide: boolean }): ReactNode {
  const { number } = issue;
  const found = useFetched<{ items: Suggestion[] }>(`/api/v1/issues/${number}/similar`, issue);
  if (!found || found.items.length === 0) return null;
  return (
    <SidebarSection title="Possible duplicates">
      <ul className="flex flex-col gap-3">
        {found.items.slice(0, SHOWN).map((suggestion) => (
          <SuggestionItem key={suggestion.number} suggestion={suggestion}>
            {canDecide && issue.state === "open" && (
              <>
                <MergeButton number={number} match={suggestion} />
                <ActionButton className={SMALL_BUTTON} action={() => markNotDuplicateAction(number, suggestion.number)}>
                  Not a duplicate
                </ActionButton>
              </>
            )}
          </SuggestionItem>
        ))}
      </ul>
    </SidebarSection>
  );
}
