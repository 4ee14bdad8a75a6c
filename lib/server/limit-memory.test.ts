import { setTimeout } from "node:timers/promises";
import { promisify } from "node:util";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { limitMemory } from "./limit-memory";

limitMemory();

test("an error made in one immediate keeps no other alive", async () => {
  setFlagsFromString("--expose-gc");
  const errors = [];
  setImmediate(() => errors.push(new Error("kept")));
  const next = new WeakRef(setImmediate(() => {}));
  await setTimeout(10);
  runInNewContext("gc")();
  expect([errors.length, next.deref()]).toEqual([1, undefined]);
});

test("immediates still take arguments, and can be awaited", async () => {
  expect(await new Promise((resolve) => setImmediate(resolve, "given"))).toBe("given");
  expect(await promisify(setImmediate)("awaited")).toBe("awaited");
});
