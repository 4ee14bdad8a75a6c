import { expect, onTestFinished, test, vi } from "vitest";
import { uploadAttachment } from "@/lib/attachments/upload-attachment";
import { db } from "@/lib/db/client";
import { seedIssue, seedPerson, useTestTracker } from "@/lib/testing/seed";
import { createdUnder, withIdempotencyKey } from "./idempotency";

useTestTracker();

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

test("a file that was attached just before an outage is not attached again", async () => {
  const uploader = await seedPerson();
  const issueNumber = await seedIssue(uploader);
  const upload = (afterwards) =>
    withIdempotencyKey(uploader, "file", "the request", (claim) =>
      createdUnder(claim, () =>
        uploadAttachment(uploader, { issueNumber, bytes: [Buffer.from("log")], claim }, { name: "a.log" }).then(
          afterwards,
        ),
      ),
    );
  await expect(upload(() => Promise.reject(new Error("Connection terminated")))).rejects.toThrow("terminated");
  await letTimePass();
  const id = await upload(({ id }) => id);
  expect(await db().attachment.findMany({ where: { issueNumber }, select: { id: true } })).toEqual([{ id }]);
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
