import { expect, test } from "vitest";
import { localAddress } from "@/app/_server/local-address";

test.each([
  "//elsewhere.example/labels",
  "/\\elsewhere.example",
  "/\t/elsewhere.example",
  "/.//elsewhere.example",
  "/a/..//elsewhere.example",
  "https://elsewhere.example",
  "javascript:void(0)",
  "http://",
])("signing in does not lead to %j", (next) => {
  expect(localAddress(next)).toBe("/issues");
});

test("it leads back to a page of the tracker", () => {
  expect(localAddress("/issues/1?masked#comment-2")).toBe("/issues/1?masked#comment-2");
});
