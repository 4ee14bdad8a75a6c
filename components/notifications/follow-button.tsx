import { clsx } from "clsx";
import type { ReactNode } from "react";
import { ActionButton } from "@/components/ui/action-button";
import type { Result } from "@/lib/result";

interface Props {
  /** Of what is followed. */
  name: string;
  isFollowing: boolean;
  action(following: boolean): Promise<Result>;
}

export function FollowButton({ name, isFollowing, action }: Props): ReactNode {
  const verb = isFollowing ? "Unfollow" : "Follow";
  return (
    <ActionButton
      aria-label={`${verb} ${name}`}
      className={clsx("button-quiet", isFollowing && "text-accent")}
      action={() => action(!isFollowing)}
    >
      {isFollowing ? <i className="icon lucide--bell-ring" /> : <i className="icon lucide--bell" />} {verb}
    </ActionButton>
  );
}
