import type { ReactNode } from "react";
import type { IssueLink } from "@/lib/issues/issue-link";
import { StateIcon } from "./state";

export function IssueLine({ issue, newTab }: { issue: IssueLink; newTab?: boolean }): ReactNode {
  return (
    <div className="flex min-w-0 gap-2">
      <StateIcon reason={issue.stateReason} className="mt-1" />
      <a
        href={`/issues/${issue.number}`}
        target={newTab ? "_blank" : undefined}
        className="wrap-anywhere leading-6 hover:text-accent"
      >
        {issue.title} <span className="whitespace-nowrap text-muted">#{issue.number}</span>
      </a>
    </div>
  );
}
