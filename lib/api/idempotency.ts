import { requireSignedIn, type Viewer } from "@/lib/accounts/actor";
import { hashSecret } from "@/lib/accounts/secrets";
import { db, type Transaction } from "@/lib/db/client";
import { Refusal } from "@/lib/errors";
import { isRefusal } from "@/lib/explain-error";
import { parseInput } from "@/lib/parse-input";
import { filledLine } from "@/lib/text/schemas";

const HEARTBEAT_MS = 15_000;

export interface KeyUse {
  key: string;
  fingerprint: string;
  isRepeat: boolean;
  /** What the first call made, once it has finished. */
  createdId: number | null;
}

export function keyReused(): Refusal {
  return new Refusal("conflict", "This Idempotency-Key was used for another request. Choose a new one.");
}

/** Runs `act` with the key bound to this request. A first call that fails frees the key for a corrected one. */
export async function withIdempotencyKey<Value>(
  viewer: Viewer,
  givenKey: string,
  request: string,
  act: (claim: KeyUse) => Promise<Value>,
): Promise<Value> {
  requireSignedIn(viewer);
  const key = `${viewer.id}:${parseInput(filledLine("The Idempotency-Key", 200), givenKey)}`;
  const fingerprint = hashSecret(`${key}\n${request}`);
  const { count } = await db().idempotencyKey.createMany({ data: { key, fingerprint }, skipDuplicates: true });
  if (count === 0) {
    const earlier = await db().idempotencyKey.findUnique({ where: { key } });
    if (!earlier) return withIdempotencyKey(viewer, givenKey, request, act);
    if (earlier.fingerprint !== fingerprint) throw keyReused();
    return act({ ...earlier, isRepeat: true });
  }
  try {
    return await act({ key, fingerprint, isRepeat: false, createdId: null });
  } catch (error) {
    // After any other error, it is unknown whether the change was made.
    if (isRefusal(error)) await db().idempotencyKey.deleteMany({ where: { key } });
    throw error;
  }
}

/** A call that runs keeps its key fresh, so a stale one was cut short by an outage. */
async function takeOver(key: string): Promise<boolean> {
  const taken = await db().$executeRaw`
    UPDATE idempotency_keys SET created_at = now()
    WHERE key = ${key} AND created_id IS NULL AND created_at < now() - interval '1 minute'`;
  return taken > 0;
}

async function keepingFresh(key: string, create: () => Promise<number>): Promise<number> {
  const touch = (): Promise<unknown> =>
    db().$executeRaw`UPDATE idempotency_keys SET created_at = now() WHERE key = ${key}`.catch(console.error);
  const heartbeat = setInterval(touch, HEARTBEAT_MS);
  try {
    return await create();
  } finally {
    clearInterval(heartbeat);
  }
}

/** Called in the transaction that makes the thing, it leaves no moment at which a repeat would make a second. */
export async function noteCreated(tx: Transaction, { key }: KeyUse, id: number): Promise<void> {
  await tx.idempotencyKey.updateMany({ where: { key }, data: { createdId: id } });
}

/** The id of what the key's first call made. Only that is kept: a stored answer would outlive a purge. */
export async function createdUnder(claim: KeyUse, create: () => Promise<number>): Promise<number> {
  const { key, isRepeat, createdId } = claim;
  if (createdId !== null) return createdId;
  if (isRepeat && !(await takeOver(key))) {
    throw new Refusal(
      "conflict",
      "The first request with this Idempotency-Key has not finished. Try again in a minute.",
    );
  }
  const id = await keepingFresh(key, create);
  await noteCreated(db(), claim, id);
  return id;
}

export async function deleteOldIdempotencyKeys(): Promise<void> {
  await db().$executeRaw`DELETE FROM idempotency_keys WHERE created_at < now() - interval '1 day'`;
}
