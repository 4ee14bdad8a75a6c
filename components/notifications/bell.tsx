import type { ReactNode } from "react";

export function Bell({ hasUnread }: { hasUnread: boolean }): ReactNode {
  const name = hasUnread ? "Notifications, some unread" : "Notifications";
  return (
    <a href="/notifications" aria-label={name} title={name} className="button-quiet relative h-8">
      <i className="icon lucide--bell" />
      {hasUnread && <span className="absolute top-1 right-1 size-2 rounded-full bg-accent ring-2 ring-subtle" />}
    </a>
  );
}
