import { setImmediate } from "node:timers/promises";
import { LIMITS, MEBIBYTE } from "../limits";

const MAX_BUSY_MILLISECONDS: number = 10;

/** A reason, worded for the user, why something was not read. */
export class Unreadable extends Error {}

/** What is left of the caps while one attachment is read. */
export class Budget {
  #bytes: number = LIMITS.archiveBytes;
  #entries: number = LIMITS.archiveEntries;
  #deadline: number = performance.now() + LIMITS.archiveSeconds * 1000;
  #lastBreath: number = performance.now();
  #exhausted: boolean = false;

  /** Whether nothing more may be decompressed. What already was can still be read. */
  get exhausted(): boolean {
    return this.#exhausted;
  }

  spendBytes(count: number): void {
    this.#bytes -= count;
    if (this.#bytes < 0) this.#stop(`Unpacking stopped at ${LIMITS.archiveBytes / MEBIBYTE} MB.`);
  }

  spendEntry(): void {
    if (--this.#entries < 0) this.#stop(`Only the first ${LIMITS.archiveEntries} entries were read.`);
  }

  /** Lets the server answer requests; call it between small pieces of work. */
  async breathe(): Promise<void> {
    if (performance.now() > this.#deadline) this.#stop(`Unpacking stopped after ${LIMITS.archiveSeconds} seconds.`);
    if (performance.now() - this.#lastBreath < MAX_BUSY_MILLISECONDS) return;
    await setImmediate();
    this.#lastBreath = performance.now();
  }

  refundTime(milliseconds: number): void {
    this.#deadline += milliseconds;
  }

  #stop(reason: string): never {
    this.#exhausted = true;
    throw new Unreadable(reason);
  }
}
