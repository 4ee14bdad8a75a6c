import { type ReactNode, useEffect } from "react";
import { followIssueAction, markReadAction } from "@/app/notifications/actions";
import { SidebarSection } from "@/components/issue/sidebar-section";
import { callAction } from "@/components/ui/call-action";
import type { Following } from "@/lib/notifications/following";
import { REASONS } from "@/lib/notifications/reasons";
import { FollowButton } from "./follow-button";

export function FollowSection({
  number,
  following: { reason, latestUnread },
}: {
  number: number;
  following: Following;
}): ReactNode {
  // From the browser, so that loading the page writes nothing and the bell changes with the answer.
  useEffect(() => {
    if (latestUnread !== null) callAction(() => markReadAction({ issueNumber: number, upTo: latestUnread }));
  }, [number, latestUnread]);
  return (
    <SidebarSection
      title="Notifications"
      control={
        <FollowButton
          name="this issue"
          isFollowing={reason !== null}
          action={(following) => followIssueAction(number, following)}
        />
      }
    >
      <p className="text-muted">{reason ? `On, because ${REASONS[reason].because}` : "Only if you are mentioned"}</p>
    </SidebarSection>
  );
}
