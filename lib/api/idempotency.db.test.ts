import { expect, onTestFinished, test, vi } from "vitest";
import { db } from "@/lib/db/client";
import { useTestDatabase } from "@/lib/testing/database";
import { createdUnder, withIdempotencyKey } from "./idempotency";

useTestDatabase();

const ada = { id: 1, login: "ada", role: "admin" } as const;
const send = (key, create) => withIdempotencyKey(ada, key, "the request", (claim) => createdUnder(claim, create));
const letTimePass = () => db().$executeRaw`UPDATE idempotency_keys SET created_at = now() - interval '2 minutes'`;

test("a call that an outage cut short runs again after a minute, and then never again", async () => {
  await expect(send("cut", () => Promise.reject(new Error("Connection terminated")))).rejects.toThrow("terminated");
  await expect(send("cut", async () => 1)).rejects.toThrow("has not finished");
  await letTimePass();
  expect(await send("cut", async () => 2)).toBe(2);
  await letTimePass();
  expect(await send("cut", async () => 3)).toBe(2);
});

test("a slow call keeps its key", async () => {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  onTestFinished(() => void vi.useRealTimers());
  const age = async () => {
    const { createdAt } = await db().idempotencyKey.findUniqueOrThrow({ where: { key: "1:slow" } });
    return Date.now() - createdAt.getTime();
  };
  const id = await send("slow", async () => {
    await letTimePass();
    vi.advanceTimersByTime(30_000);
    await expect.poll(age).toBeLessThan(60_000);
    await expect(send("slow", async () => 2)).rejects.toThrow("has not finished");
    return 1;
  });
  expect(id).toBe(1);
});
