import { Refusal } from "@/lib/errors";

/** Stopping by itself lets `write` remove what it has half written. */
export async function interruptibly(noun: string, write: (signal: AbortSignal) => Promise<void>): Promise<void> {
  const interruption = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => interruption.abort());
  await write(interruption.signal).catch((error: unknown) => {
    throw interruption.signal.aborted ? new Refusal("unavailable", `Interrupted. No ${noun} was written.`) : error;
  });
}
