import { expect, test } from "vitest";
import { crashLog } from "@/lib/testing/crash-log";
import { analyzeComment } from "../analyze-comment";

const isSame = (words) => analyzeComment(`${words}\n${crashLog()}`).callsItTheSame === true;

test.each([
  "Same here:",
  "Same crash on the new ROCm 6.4.1.",
  "I get the same on another machine.",
  "We see the same LLVM error.",
  "It still fails with last night's build.",
])("%j calls it the same", (words) => {
  expect(isSame(words)).toBe(true);
});

test.each([
  "Here is mine:",
  "On the same machine:",
  "Is this the same bug?",
  "I doubt it is the same crash:",
  "This is not the same crash.",
  "With the same flags I get a completely different result:",
  "I still cannot build your reproducer.",
  "It still fails, now with another error.",
])("%j does not", (words) => {
  expect(isSame(words)).toBe(false);
});
