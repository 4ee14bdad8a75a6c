import { useEffect } from "react";
import { signOutAction } from "@/app/(account)/actions";
import { clearOwnStorage } from "@/components/ui/own-storage";
import type { Result } from "@/lib/result";

const CHANNEL = "icebox-signed-out";

function leave(): void {
  location.assign("/sign-in");
}

/** Signs out in every tab. A draft may be confidential, so it must not wait for whoever sits down next. */
export function useSignOut(userId: number): () => Promise<Result> {
  useEffect(() => {
    const channel = new BroadcastChannel(CHANNEL);
    channel.onmessage = leave;
    return () => channel.close();
  }, []);

  return async () => {
    const result = await signOutAction();
    if (result.ok) {
      clearOwnStorage(userId);
      new BroadcastChannel(CHANNEL).postMessage(null);
      leave();
    }
    return result;
  };
}
