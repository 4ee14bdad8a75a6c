import type { Actor } from "@/lib/accounts/actor";
import type { ActivityKind } from "@/lib/db/generated/enums";
import type { Notice } from "./change-notices";
import { hasUnfollowed, reasonsToFollow, type Tie } from "./followers";
import { type Reason, strongest } from "./reasons";

export interface PendingActivity {
  id: number;
  issueNumber: number;
  kind: ActivityKind;
  actorId: number | null;
  mentioned: number[];
  notice: Notice | null;
}

export interface Chosen {
  activity: PendingActivity;
  reason: Reason;
}

/** What one person has to do with one issue. */
interface Interest {
  user: Actor;
  ties: Tie[];
  /** The issue has just come to match a search that they follow. */
  isNewMatch: boolean;
}

function newsReason(
  { issueNumber, kind, mentioned, notice }: PendingActivity,
  { user, ties }: Interest,
): Reason | null {
  if (mentioned.includes(user.id)) return "mention";
  if (hasUnfollowed(ties, issueNumber)) return null;
  if (notice?.to?.logins.includes(user.login)) return notice.to.reason;
  return kind === "posted" || notice?.toFollowers ? strongest(reasonsToFollow(ties)) : null;
}

function arrivalReason({ issueNumber, kind, notice }: PendingActivity, { ties, isNewMatch }: Interest): Reason | null {
  if (hasUnfollowed(ties, issueNumber)) return null;
  if (notice?.toLabels?.some((name) => ties.some(({ label }) => label === name.toLowerCase()))) return "label";
  return kind === "changed" && isNewMatch ? "search" : null;
}

/** Which of one issue's activities a person is told of. */
export function chooseNotifications(activities: PendingActivity[], interest: Interest): Chosen[] {
  const choose = (reasonFor: typeof newsReason): Chosen[] =>
    activities.flatMap((activity) => {
      const isOwn = activity.actorId === interest.user.id && !activity.notice?.includesActor;
      const reason = isOwn ? null : reasonFor(activity, interest);
      return reason ? { activity, reason } : [];
    });
  const news = choose(newsReason);
  // That an issue came under a label or a search is worth a word only when nothing else brings it up.
  return news.length > 0 ? news : choose(arrivalReason).slice(0, 1);
}
