import { RateLimiterPostgres, RateLimiterRes } from "rate-limiter-flexible";
import { hashSecret } from "@/lib/accounts/secrets";
import { db, pool } from "@/lib/db/client";
import { Refusal } from "@/lib/errors";
import { RATES, type RateName } from "./rates";

function counters(name: RateName): RateLimiterPostgres {
  return new RateLimiterPostgres({
    storeClient: pool(),
    storeType: "pool",
    tableName: "rate_limits",
    tableCreated: true,
    clearExpiredByTimeout: false,
    keyPrefix: name,
    points: RATES[name].points,
    duration: RATES[name].minutes * 60,
  });
}

function refusal(name: RateName, seconds: number): Refusal {
  const wait = seconds > 90 ? `${Math.ceil(seconds / 60)} minutes` : `${seconds} seconds`;
  return new Refusal("rate-limited", `Too many ${RATES[name].what}. Try again in ${wait}.`, seconds);
}

/** Counts in the database, which all processes share. Keys are hashed: a mistyped login may be a password. */
export async function spend(name: RateName, key: string, points = 1): Promise<void> {
  try {
    await counters(name).consume(hashSecret(key), points);
  } catch (error) {
    throw error instanceof RateLimiterRes ? refusal(name, Math.max(Math.ceil(error.msBeforeNext / 1000), 2)) : error;
  }
}

export async function refund(name: RateName, key: string): Promise<void> {
  await counters(name).reward(hashSecret(key));
}

export async function reset(name: RateName, key: string): Promise<void> {
  await counters(name).delete(hashSecret(key));
}

export async function deleteEndedCounters(): Promise<void> {
  await db().rateLimit.deleteMany({ where: { expire: { lt: Date.now() } } });
}
