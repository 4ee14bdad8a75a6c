import { setTimeout as delay } from "node:timers/promises";

export interface Poller {
  /** Resolves when the step under way has ended. */
  stop(): Promise<void>;
}

/** Repeats a step, with a pause whenever it has no more to do or fails. Its signal tells it of the stop. */
export function poll(step: (signal: AbortSignal) => Promise<boolean>, pauseMs: number, failure: string): Poller {
  const stopping = new AbortController();
  const { signal } = stopping;
  async function run(): Promise<void> {
    while (!signal.aborted) {
      const hasMore = await step(signal).catch((error: unknown) => {
        console.error(failure, error);
        return false;
      });
      // The pause rejects when it is cut short.
      if (!hasMore) await delay(pauseMs, undefined, { signal }).catch(() => {});
    }
  }
  const running = run();
  return {
    stop() {
      stopping.abort();
      return running;
    },
  };
}
