"use client";

import { clsx } from "clsx";
import { useRouter } from "next/navigation";
import { type ReactNode, useState, useTransition } from "react";
import { AttachmentList } from "@/components/attachments/attachment-list";
import { SuggestionItem } from "@/components/duplicates/suggestion-item";
import { CrashCard } from "@/components/facts/crash-card";
import { PersonLink } from "@/components/issue/person-link";
import { PostText } from "@/components/issue/post-text";
import { ConfidentialBadge } from "@/components/issue/state";
import { LabelBadge } from "@/components/labels/label-badge";
import { EmptyState } from "@/components/ui/page-parts";
import { Time } from "@/components/ui/time";
import type { Post } from "@/lib/issues/get-issue-page";
import { formatCount } from "@/lib/text/format-count";
import type { TriageInbox } from "@/lib/triage/triage-inbox";
import { Decisions } from "./decisions";

function PlainPost({ number, post }: { number: number; post: Post }): ReactNode {
  return (
    <article className="card grid grid-cols-1 gap-3 p-4">
      <p className="text-muted">
        <PersonLink login={post.author} /> {post.commentId === null ? "reported" : "last commented"}{" "}
        <Time date={post.createdAt} />
      </p>
      <PostText number={number} post={post} />
      <AttachmentList files={post.attachments} />
    </article>
  );
}

function IssueAtHand({ page, suggestions }: NonNullable<TriageInbox["current"]>): ReactNode {
  const lastComment = page.timeline.findLast((entry): entry is Post => "html" in entry && !entry.hidden);
  return (
    <>
      {suggestions.length > 0 && (
        <section aria-label="Possible duplicates" className="card p-4">
          <ul className="flex flex-col gap-3">
            {suggestions.map((suggestion) => (
              <SuggestionItem key={suggestion.number} suggestion={suggestion} newTab />
            ))}
          </ul>
        </section>
      )}
      {lastComment && <PlainPost number={page.issue.number} post={lastComment} />}
      <CrashCard number={page.issue.number} view={page.facts} signatures={page.signatures} canCorrect />
      <PlainPost number={page.issue.number} post={page.report} />
    </>
  );
}

export function TriageView({
  query,
  inbox: { userId, total, isCapped, queue, current },
}: {
  query: string;
  inbox: TriageInbox;
}): ReactNode {
  const router = useRouter();
  const [isMoving, startMoving] = useTransition();
  const [last, setLast] = useState<{ number: number; deed: string } | null>(null);
  const lastDeed = (
    <p role="status" className="min-h-5 text-muted text-xs">
      {last && (
        <>
          <a href={`/issues/${last.number}`} className="link">
            #{last.number}
          </a>{" "}
          {last.deed}
        </>
      )}
    </p>
  );
  if (!current) {
    return (
      <EmptyState icon={<i className="icon lucide--check-check" />} title="Nothing to triage">
        <p>Open issues wait here until they are confirmed or closed, and come back when a reporter answers.</p>
        {lastDeed}
      </EmptyState>
    );
  }

  const { issue } = current.page;
  const place = queue.findIndex(({ number }) => number === issue.number);
  const urlOf = (number: number): string =>
    `/triage?${new URLSearchParams({ ...(query && { q: query }), from: String(number) })}`;
  const step = (key: string, name: string, icon: ReactNode, to: number | undefined): ReactNode => (
    <button
      type="button"
      data-key={key}
      aria-label={name}
      title={`${name} (${key})`}
      disabled={to === undefined || isMoving}
      className="button-quiet"
      onClick={() => to && startMoving(() => router.replace(urlOf(to)))}
    >
      {icon}
    </button>
  );

  return (
    <div className="grid items-start gap-x-6 gap-y-4 lg:grid-cols-[20rem_minmax(0,1fr)]">
      <nav aria-label="Untriaged issues" className="card overflow-hidden">
        <div className="card-head pr-2">
          <h2 className="flex-1 font-semibold">{formatCount(total, isCapped)} to triage</h2>
          <div className="flex">
            {step("k", "Previous issue", <i className="icon lucide--chevron-up" />, queue[place - 1]?.number)}
            {step("j", "Next issue", <i className="icon lucide--chevron-down" />, queue[place + 1]?.number)}
          </div>
        </div>
        <ul className="divide-y max-lg:hidden">
          {queue.map(({ number, title }) => (
            <li key={number}>
              <a
                href={urlOf(number)}
                aria-current={number === issue.number}
                className={clsx(
                  "block truncate px-4 py-2 -outline-offset-2",
                  number === issue.number ? "bg-accent-soft font-medium" : "hover:bg-subtle",
                )}
              >
                <span className="text-muted">#{number}</span> {title}
              </a>
            </li>
          ))}
        </ul>
      </nav>
      <div key={issue.number} className="flex min-w-0 flex-col gap-4">
        <div>
          <h2 className="wrap-anywhere font-semibold text-lg tracking-tight">
            <a href={`/issues/${issue.number}`} data-key="o" className="hover:text-accent">
              {issue.title} <span className="font-normal text-muted">#{issue.number}</span>
            </a>
          </h2>
          <div className="mt-1 flex flex-wrap gap-1 empty:hidden">
            {issue.confidential && <ConfidentialBadge small />}
            {issue.labels.map((label) => (
              <LabelBadge key={label.name} label={label} />
            ))}
          </div>
        </div>
        <div className="flex flex-col gap-1.5">
          <Decisions
            current={current}
            userId={userId}
            isMoving={isMoving}
            onDecided={(deed) => setLast({ number: issue.number, deed })}
          />
          {lastDeed}
        </div>
        <IssueAtHand {...current} />
      </div>
    </div>
  );
}
