import { expect, test } from "vitest";
import { passKey, passKeysMatching } from "./passes";

test("all names of a pass share a key", () => {
  const names = ["Register Coalescer", "Simple Register Coalescing", "register-coalescer", "RegisterCoalescerPass"];
  expect(new Set(names.map(passKey))).toEqual(new Set(["register-coalescer"]));
});

test("an unknown pass is its own key", () => {
  expect(passKey("MyOwnPass")).toBe("myownpass");
});

test("a fragment of any name finds the pass", () => {
  expect(passKeysMatching("dag->dag")).toEqual(["amdgpu-isel", "nvptx-isel"]);
  expect(passKeysMatching(" ")).toEqual([]);
});
