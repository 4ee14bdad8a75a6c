import { expect, test } from "vitest";
import { fixStatus } from "./fix-status";

test.each([
  ["7.0.0", null, "7.0.1", null, "lacks-fix"],
  ["7.0.1", null, "7.0.1", null, "has-fix"],
  ["7.0", null, "7.0.1", null, "unknown"],
  ["6.4", null, "7.0.1", null, "lacks-fix"],
  ["7.9.0", null, "7.1.0", null, "lacks-fix"],
  [null, null, "7.0.1", null, "unknown"],
  [null, 22, "7.0.1", null, "unknown"],
  [null, 19, null, "20", "lacks-fix"],
  [null, 20, null, "20", "has-fix"],
  [null, 20, null, "20.1.0", "has-fix"],
  [null, 20, null, "20.1.4", "unknown"],
  [null, 21, null, "20.1.4", "has-fix"],
  ["7.2.0", 22, null, "20", "unknown"],
  ["7.2.0", 22, null, null, undefined],
])("ROCm %s, LLVM %s against a fix in ROCm %s, LLVM %s: %s", (rocmVersion, llvmMajor, rocm, llvm, type) => {
  expect(fixStatus({ rocmVersion, llvmMajor }, { rocm, llvm })?.type).toBe(type);
});

test("it names the release to move to", () => {
  expect(fixStatus({ rocmVersion: "7.9.0", llvmMajor: null }, { rocm: "7.1.0", llvm: null })).toEqual({
    type: "lacks-fix",
    fixedIn: "ROCm 7.1.0",
    version: "ROCm 7.9.0",
    moveTo: "ROCm 7.10.0",
  });
});
