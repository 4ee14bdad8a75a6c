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
      <div className="issue-marks">
        {selection && (
          <input
            type="checkbox"
            aria-label={`Select #${number}`}
            checked={selection.numbers.includes(number)}
            onChange={({ nativeEvent }) => selection.toggle(number, (nativeEvent as MouseEvent).shiftKey)}
          />
        )}
        <StateIcon reason={issue.stateReason} />
      </div>
      <div className="min-w-0">
        <a href={`/issues/${number}`} className="issue-title">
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
        <div className="issue-notes">
          <p>
            {`#${number} · ${splitLogin(issue.author).name} · `}
            <Time date={issue.createdAt} />
            {assignees.length > 0 && (
              <span title="Assigned">{` → ${assignees.map((login) => splitLogin(login).name).join(", ")}`}</span>
            )}
            {commentCount > 0 && (
              <span title="Comments" className="comment-count">
                <i className="icon lucide--message-square" />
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
        <span>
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
        {rocmVersion && (
          <a href={narrow("rocm", rocmVersion)} className="fact">
            {`ROCm ${rocmVersion}`}
          </a>
        )}
        {pass && (
          <a href={narrow("pass", pass)} title={pass} className="issue-pass">
            {pass}
          </a>
        )}
      </div>
    </li>
  );
}
