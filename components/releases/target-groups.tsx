import type { ReactNode } from "react";
import { IssueLine } from "@/components/issue/issue-line";
import { BUGS_QUERY, type TargetGroup } from "@/lib/releases/get-release";
import { searchUrl, term } from "@/lib/search/edit-query";

interface Props {
  title: string;
  empty: string;
  groups: TargetGroup[];
  /** The search that finds these issues. */
  query: string;
  showsFix?: boolean;
}

export function TargetGroups({ title, empty, groups, query, showsFix }: Props): ReactNode {
  return (
    <section aria-label={title} className="flex min-w-0 flex-col gap-3">
      <h2 className="font-semibold text-base">{title}</h2>
      {groups.length === 0 && <p className="card p-4 text-muted">{empty}</p>}
      {groups.map(({ target, total, issues }) => (
        <div key={target} className="card">
          <div className="card-head justify-between">
            <h3 className={target ? "font-mono font-semibold" : "font-semibold"}>{target ?? "GPU not given"}</h3>
            <a
              href={searchUrl(`${query} ${target ? term("target", target) : `-(${query} target:*)`} ${BUGS_QUERY}`)}
              className="text-accent text-xs leading-6 hover:underline"
            >
              {total === 1 ? "1 issue" : `${total.toLocaleString("en")} issues`}
            </a>
          </div>
          <ul className="divide-y">
            {issues.map((issue) => (
              <li key={issue.number} className="flex items-start justify-between gap-3 px-4 py-2">
                <IssueLine issue={issue} />
                {showsFix && issue.fixedInRocm && (
                  <a href={`/releases/${encodeURIComponent(issue.fixedInRocm)}`} className="fact mt-0.5 shrink-0">
                    fixed in {issue.fixedInRocm}
                  </a>
                )}
              </li>
            ))}
          </ul>
        </div>
      ))}
    </section>
  );
}
