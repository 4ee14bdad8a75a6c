"use client";

import { clsx } from "clsx";
import type { ReactNode } from "react";
import { markReadAction } from "@/app/notifications/actions";
import { ConfidentialBadge, StateIcon } from "@/components/issue/state";
import { ActionButton } from "@/components/ui/action-button";
import { EmptyState, PageHeading } from "@/components/ui/page-parts";
import { Time } from "@/components/ui/time";
import type { Inbox, InboxRow } from "@/lib/notifications/inbox";
import { REASONS } from "@/lib/notifications/reasons";

function inboxUrl(onlyUnread: boolean, before?: number): string {
  const params = [onlyUnread && "show=unread", before && `before=${before}`].filter(Boolean).join("&");
  return params ? `/notifications?${params}` : "/notifications";
}

function Row({ row }: { row: InboxRow }): ReactNode {
  const { number, unread, reason, source } = row;
  return (
    <li className="grid grid-cols-[0.5rem_auto_minmax(0,1fr)_2rem] gap-x-2 py-2 pr-2 pl-3 last:rounded-b-lg hover:bg-subtle">
      <span className="pt-2">
        {unread && <span role="img" aria-label="Unread" className="block size-2 rounded-full bg-accent" />}
      </span>
      <StateIcon reason={row.stateReason} className="mt-1" />
      <div className="flex items-center gap-x-4 gap-y-1 max-sm:flex-col max-sm:items-start">
        <div className="wrap-anywhere min-w-0 flex-1">
          <a href={row.path} className={clsx("leading-6 hover:text-accent", unread && "font-semibold")}>
            {row.title}
          </a>
          <p className="text-muted text-xs leading-5">
            {`#${number} · ${row.what} · `}
            <Time date={row.happenedAt} />
          </p>
        </div>
        <span className="flex max-w-full flex-wrap gap-1 sm:max-w-80">
          {row.confidential && <ConfidentialBadge small />}
          <span
            title={`Because ${REASONS[reason].because}`}
            className={clsx("badge", reason === "mention" ? "border-accent/40 text-accent" : "text-muted")}
          >
            <span className="truncate">{source ? `${REASONS[reason].label}: ${source}` : REASONS[reason].label}</span>
          </span>
        </span>
      </div>
      {unread && (
        <ActionButton
          aria-label={`Mark #${number} as read`}
          title="Mark as read"
          className="button-quiet sm:self-center"
          action={() => markReadAction({ issueNumber: number, upTo: row.activityId })}
        >
          <i className="icon lucide--check" />
        </ActionButton>
      )}
    </li>
  );
}

interface Props {
  inbox: Inbox;
  onlyUnread: boolean;
  isFirstPage: boolean;
}

export function InboxList({ inbox: { rows, older }, onlyUnread, isFirstPage }: Props): ReactNode {
  const [latest] = rows;
  return (
    <div className="mx-auto max-w-5xl">
      <PageHeading title="Notifications">
        {latest && isFirstPage && (older !== null || rows.some(({ unread }) => unread)) && (
          <ActionButton className="button" action={() => markReadAction({ upTo: latest.activityId })}>
            <i className="icon lucide--check-check" /> Mark all as read
          </ActionButton>
        )}
      </PageHeading>
      <div className="card">
        <div className="card-head gap-x-4">
          {[false, true].map((unread) => (
            <a
              key={String(unread)}
              href={inboxUrl(unread)}
              aria-current={unread === onlyUnread}
              className={clsx(
                "flex h-8 min-w-6 items-center hover:text-ink",
                unread === onlyUnread ? "font-semibold" : "text-muted",
              )}
            >
              {unread ? "Unread" : "All"}
            </a>
          ))}
          <a href="/settings" className="button-quiet -mr-2 ml-auto">
            Mail settings
          </a>
        </div>
        {latest ? (
          <ul aria-label="Notifications" className="divide-y">
            {rows.map((row) => (
              <Row key={row.number} row={row} />
            ))}
          </ul>
        ) : (
          <EmptyState
            icon={<i className="icon lucide--bell" />}
            title={onlyUnread ? "Nothing unread" : "No notifications"}
          >
            <p>
              You hear of the issues that you take part in. For more, follow an issue, a{" "}
              <a href="/labels" className="link">
                label
              </a>{" "}
              or a{" "}
              <a href="/searches" className="link">
                saved search
              </a>
              .
            </p>
          </EmptyState>
        )}
      </div>
      {older !== null && (
        <nav aria-label="Pages" className="mt-4 flex justify-center">
          <a href={inboxUrl(onlyUnread, older)} rel="next" className="button pr-2">
            Older <i className="icon lucide--chevron-right" />
          </a>
        </nav>
      )}
    </div>
  );
}
