import { Refusal } from "../errors";
import { LIMITS } from "../limits";

/** Signing in and most posts fit, and go on working while large bodies are turned away. */
const ALWAYS_HELD_BYTES = 64 * 1024;
const RETRY_SECONDS = 2;

let heldBytes = 0;
/** The bodies that have not ended, oldest first. */
const arriving = new Map<HeldBody, { since: number; refuse(reason: Refusal): void }>();

function busy(): Refusal {
  return new Refusal("unavailable", "Icebox is busy with other large requests. Try again in a moment.", RETRY_SECONDS);
}

/** Otherwise a few senders that never finish would keep everyone else's large bodies out. */
function turnAwaySlowest(): void {
  for (const [body, { since, refuse }] of arriving) {
    if (heldBytes <= LIMITS.heldRequestBytes || performance.now() - since < LIMITS.slowBodySeconds * 1000) return;
    body.release();
    refuse(busy());
  }
}

/** A request body's share of the memory that one process gives to all of them. */
export class HeldBody {
  bytes = 0;

  beginArrival(refuse: (reason: Refusal) => void): void {
    arriving.set(this, { since: performance.now(), refuse });
  }

  grow(bytes: number): void {
    this.bytes += bytes;
    heldBytes += bytes;
    turnAwaySlowest();
    if (this.bytes > ALWAYS_HELD_BYTES && heldBytes > LIMITS.heldRequestBytes) throw busy();
  }

  endArrival(): void {
    arriving.delete(this);
  }

  release(): void {
    this.endArrival();
    heldBytes -= this.bytes;
    this.bytes = 0;
  }
}
