import { gzipSync } from "node:zlib";
import { expect, test, vi } from "vitest";
import { LIMITS } from "../limits";
import { seedFile, seedPerson, useTestTracker } from "../testing/seed";
import { getAttachment } from "./get-attachments";
import { readAttachment } from "./read-attachment";

// The thread runs the built bundle, which this does not reach.
vi.mock("./read-contents", () => ({ readContents: () => Promise.reject(new Error("Read on the event loop.")) }));

useTestTracker();

const SECRET = `ghp_${"Zq7".repeat(12)}`;

test.each([
  ["a long log", SECRET.padStart(LIMITS.bodyBytes + 1)],
  ["a small archive", gzipSync(SECRET)],
])("%s is read off the event loop", async (_, content) => {
  const uploader = await seedPerson();
  const { id } = await seedFile(uploader, null, content);
  await readAttachment(id);
  expect((await getAttachment(uploader, id)).secrets).toEqual(["GitHub token"]);
});
