import type { Metadata } from "next";
import type { ReactNode } from "react";
import { firstParam, loadPage, type SearchParams } from "@/app/_server/load-page";
import { InboxList } from "@/components/notifications/inbox-list";
import { getInbox } from "@/lib/notifications/inbox";
import { parseId } from "@/lib/parse-input";

export const metadata: Metadata = { title: "Notifications" };

export default async function NotificationsPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const params = await searchParams;
  const onlyUnread = firstParam(params.show) === "unread";
  const before = firstParam(params.before);
  const inbox = await loadPage((viewer) =>
    getInbox(viewer, { onlyUnread, before: before ? parseId(before) : undefined }),
  );
  return <InboxList inbox={inbox} onlyUnread={onlyUnread} isFirstPage={!before} />;
}
