import { type Poller, poll } from "@/lib/jobs/poll";
import { dispatchSome } from "./dispatch";

const PAUSE_MS = 1000;

/** It polls a table of its own: a job for each change would cost every write another statement, and allow no batches. */
export function startDispatcher(): Poller {
  return poll(dispatchSome, PAUSE_MS, "Notifications could not be dispatched, and stay pending.");
}
