import type { ReactNode } from "react";
import { IssueLine } from "@/components/issue/issue-line";
import type { Suggestion } from "@/lib/duplicates/suggestions";

/** `children` are the buttons that act on it. */
export function SuggestionItem({
  suggestion,
  newTab,
  children,
}: {
  suggestion: Suggestion;
  newTab?: boolean;
  children?: ReactNode;
}): ReactNode {
  const { match, fix, reasons } = suggestion;
  const isSame = match === "same-crash";
  return (
    <li className="flex flex-wrap items-start gap-x-3 gap-y-1">
      <div className="min-w-48 flex-1">
        <IssueLine issue={suggestion} newTab={newTab} />
        <p className="wrap-anywhere pl-6 text-muted text-xs leading-5">
          <span className={isSame ? "badge border-danger/30 bg-danger-soft text-danger" : "badge"}>
            {isSame ? "Same crash" : "Similar"}
          </span>{" "}
          {fix && (
            <span className="font-medium text-done">{`${isSame ? "Fixed" : "Possibly fixed"} in ${fix.fixedIn}. `}</span>
          )}
          {/* Shared words add nothing once the failure itself is the same. */}
          {isSame ? reasons[0] : reasons.join(" · ")}
        </p>
      </div>
      {children && <div className="flex flex-wrap gap-1.5 pl-6">{children}</div>}
    </li>
  );
}
