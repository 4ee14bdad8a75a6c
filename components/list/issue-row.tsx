import type { ReactNode } from "react";
import { ConfidentialBadge, StateIcon } from "@/components/issue/state";
import { LabelBadge } from "@/components/labels/label-badge";
import { Time } from "@/components/ui/time";
import { splitLogin } from "@/lib/accounts/split-login";
import type { ListedIssue } from "@/lib/issues/get-issue-list";
import { Highlight } from "./highlight";
import type { Selection } from "./use-selection";

const TARGETS_SHOWN = 2;

interface Props {
  issue: ListedIssue;
  selection: Selection | null;
  /** The address of this list, narrowed by one more term. */
  narrow(key: string, value: string): string;
}

export function IssueRow({ issue, selection, narrow }: Props): ReactNode {
  const { number, targets, rocmVersion, pass, commentCount, assignees, hits } = issue;
  return (
    <li data-row className="issue-row">
      <div className="mt-1 flex gap-3">
        {selection && (
          <input
            type="checkbox"
            aria-label={`Select #${number}`}
            checked={selection.numbers.includes(number)}
            onChange={({ nativeEvent }) => selection.toggle(number, (nativeEvent as MouseEvent).shiftKey)}
            className="size-4"
          />
        )}
        <StateIcon reason={issue.stateReason} />
      </div>
      <div className="min-w-0">
        <a href={`/issues/${number}`} className="wrap-anywhere font-medium leading-6 hover:text-accent">
          {hits ? <Highlight parts={hits.title} /> : issue.title}
        </a>
        {hits?.excerpt && (
          <p className="wrap-anywhere mb-1 line-clamp-2 text-muted text-xs leading-5">
            {hits.excerpt.commentId !== null && (
              <a href={`/issues/${number}#comment-${hits.excerpt.commentId}`} className="link mr-1">
                In a comment:
              </a>
            )}
            <Highlight parts={hits.excerpt.parts} />
          </p>
        )}
        <div className="flex min-h-5 flex-wrap items-center gap-1">
          <p className="mr-1 text-muted text-xs">
            {`#${number} · ${splitLogin(issue.author).name} · `}
            <Time date={issue.createdAt} />
            {assignees.length > 0 && (
              <span title="Assigned">{` → ${assignees.map((login) => splitLogin(login).name).join(", ")}`}</span>
            )}
            {commentCount > 0 && (
              <span title="Comments" className="ml-2.5 whitespace-nowrap">
                <i className="icon lucide--message-square mr-1 inline-block size-3! align-[-2px]" />
                {commentCount}
              </span>
            )}
          </p>
          {issue.confidential && <ConfidentialBadge small />}
          {issue.labels.map((label) => (
            <LabelBadge key={label.name} label={label} href={narrow("label", label.name)} />
          ))}
        </div>
      </div>
      <div className="issue-facts">
        <span className="flex flex-wrap gap-1">
          {targets.slice(0, TARGETS_SHOWN).map((target) => (
            <a key={target} href={narrow("target", target)} className="fact fact-target">
              {target}
            </a>
          ))}
          {targets.length > TARGETS_SHOWN && (
            <span title={targets.join(", ")} className="text-muted text-xs leading-5">
              +{targets.length - TARGETS_SHOWN}
            </span>
          )}
        </span>
        <span className="flex">
          {rocmVersion && (
            <a href={narrow("rocm", rocmVersion)} className="fact">
              {`ROCm ${rocmVersion}`}
            </a>
          )}
        </span>
        <span className="min-w-0">
          {pass && (
            <a
              href={narrow("pass", pass)}
              title={pass}
              className="block truncate text-muted text-xs leading-6 hover:text-accent"
            >
              {pass}
            </a>
          )}
        </span>
      </div>
    </li>
  );
}
