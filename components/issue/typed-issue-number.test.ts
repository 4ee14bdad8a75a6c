import { expect, test } from "vitest";
import { typedIssueNumber } from "./typed-issue-number";

test.each([
  ["12", 12],
  [" #12 ", 12],
  ["http://10.0.0.5:3000/issues/12", 12],
  ["http://10.0.0.5:3000/issues/12?whole=7#comment-7", 12],
  ["http://10.0.0.5:3000/runs/12", null],
  ["https://github.com/llvm/llvm-project/issues/12", null],
  ["llvm/llvm-project#12", null],
  ["12 or 13", null],
])("%j is %s", (typed, number) => {
  expect(typedIssueNumber(typed, "http://10.0.0.5:3000")).toBe(number);
});
