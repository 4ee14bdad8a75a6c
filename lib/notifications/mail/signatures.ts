import { createHmac, timingSafeEqual } from "node:crypto";
import { db } from "@/lib/db/client";

/** A claim starts with its purpose, so that a signature made for one link opens no other. */
export type Claim = [purpose: "unsubscribe" | "confirm-address", ...details: (string | number)[]];

export async function sign(claim: Claim): Promise<string> {
  const { authSecret } = await db().tracker.findFirstOrThrow({ select: { authSecret: true } });
  return createHmac("sha256", authSecret).update(JSON.stringify(claim)).digest("hex").slice(0, 32);
}

export async function isSigned(claim: Claim, signature: string): Promise<boolean> {
  const [given, wanted] = [Buffer.from(signature), Buffer.from(await sign(claim))];
  return given.length === wanted.length && timingSafeEqual(given, wanted);
}
