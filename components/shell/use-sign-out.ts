import { useEffect } from "react";
import { signOutAction } from "@/app/(account)/actions";
import { clearOwnStorage } from "@/components/ui/own-storage";
import type { Result } from "@/lib/result";

/** One for the life of the page, since a channel does not hear its own messages. */
let channel: BroadcastChannel | undefined;

function leave(): void {
  location.assign("/sign-in");
}

/** Signs out in every tab. A draft may be confidential, so it must not wait for whoever sits down next. */
export function useSignOut(userId: number): () => Promise<Result> {
  useEffect(() => {
    channel ??= new BroadcastChannel("icebox-signed-out");
    channel.onmessage = leave;
  }, []);

  return async () => {
    const result = await signOutAction();
    if (result.ok) {
      clearOwnStorage(userId);
      channel?.postMessage(null);
      leave();
    }
    return result;
  };
}
