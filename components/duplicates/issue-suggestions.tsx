import type { ReactNode } from "react";
import { markNotDuplicateAction } from "@/app/issues/[number]/actions";
import { updateIssueAction } from "@/app/issues/actions";
import { SidebarSection } from "@/components/issue/sidebar-section";
import { ActionButton } from "@/components/ui/action-button";
import { useFetched } from "@/components/ui/use-fetched";
import type { Suggestion } from "@/lib/duplicates/suggestions";
import { whichStays } from "@/lib/duplicates/which-stays";
import type { IssueHead } from "@/lib/issues/issue-columns";
import { SuggestionItem } from "./suggestion-item";

const SHOWN = 5;
const SMALL_BUTTON = "button h-6 px-1.5 font-normal text-xs";

interface Props {
  issue: IssueHead;
  canDecide: boolean;
  canCloseOthers: boolean;
}

function MergeButton({ issue, match, canCloseOthers }: Omit<Props, "canDecide"> & { match: Suggestion }): ReactNode {
  const original = whichStays(issue, match);
  if (!original || (original === issue && !canCloseOthers)) return null;
  const duplicate = original === issue ? match : issue;
  return (
    <ActionButton
      className={SMALL_BUTTON}
      action={() => updateIssueAction(duplicate.number, { stateReason: "duplicate", duplicateOf: original.number })}
    >
      {original === issue ? `Close #${match.number} as a duplicate` : `Duplicate of #${match.number}`}
    </ActionButton>
  );
}

/** Fetched once the page is up, and last in its column, so that it neither delays nor moves anything. */
export function IssueSuggestions({ issue, canDecide, canCloseOthers }: Props): ReactNode {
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
                <MergeButton issue={issue} match={suggestion} canCloseOthers={canCloseOthers} />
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
