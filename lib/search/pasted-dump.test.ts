import { expect, test } from "vitest";
import { crashLog } from "@/lib/testing/crash-log";
import { queryOfDump } from "./pasted-dump";

const ASSERTION = "Assertion `Reg.isPhysical()' failed";
const LINE = `llc: /src/llvm/lib/CodeGen/VirtRegMap.cpp:85: void assign(): Assertion \`isReg() && "no label:x"' failed.`;

test.each([
  `is:closed label:crash "${ASSERTION}"`,
  `“${ASSERTION}” OR spill`,
  `label:a OR label:b ${ASSERTION}`,
  `${ASSERTION} OR label:b`,
  `is:open -"${ASSERTION}"`,
  `"Stack dump:" "LLVM ERROR: Cannot select: intrinsic %llvm.amdgcn.sudot4"`,
])("%s is an ordinary query", (query) => {
  expect(queryOfDump(query)).toBeNull();
});

test.each([
  ASSERTION,
  LINE,
  `is:open ${LINE}`,
  `signature:0123abcd ${LINE}`,
  crashLog(),
  crashLog().replaceAll("\n", " "),
])("paste %# searches by signature", (text) => {
  expect(queryOfDump(text)).toMatch(/^signature:\w+$/);
});

test("the terms around a pasted line are kept", () => {
  expect(queryOfDump(`is:closed -label:"needs info" ${LINE} sort:created`)).toBe(
    `is:closed -label:"needs info" sort:created ${queryOfDump(LINE)}`,
  );
});
