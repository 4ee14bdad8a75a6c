import { setTimeout as delay } from "node:timers/promises";
import { dispatchSome } from "./dispatch";

const PAUSE_MS = 1000;

/**
 * Dispatches until the function that it returns is called. It polls a table of its own, because a
 * job for each change would cost every write another statement, and could not be worked in batches.
 */
export function startDispatcher(): () => Promise<void> {
  const stopping = new AbortController();
  const { signal } = stopping;
  async function run(): Promise<void> {
    while (!signal.aborted) {
      const hasMore = await dispatchSome().catch((error: unknown) => {
        console.error("Notifications could not be dispatched, and stay pending.", error);
        return false;
      });
      // The pause rejects when it is cut short.
      if (!hasMore) await delay(PAUSE_MS, undefined, { signal }).catch(() => {});
    }
  }
  const running = run();
  return () => {
    stopping.abort();
    return running;
  };
}
