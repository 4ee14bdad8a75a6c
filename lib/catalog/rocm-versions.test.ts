import { expect, test } from "vitest";
import { rocmKey, rocmKeyRange } from "./rocm-versions";

test.each([
  ["6.4.2", 6_004_002],
  ["2.10", 2_010_000],
  ["6.4.2-120", 6_004_002],
  ["7.10.0a20251124", 7_010_000],
  ["999.999.999", 999_999_999],
  ["6.2.41133", null],
  ["nightly", null],
])("rocmKey(%j)", (version, key) => {
  expect(rocmKey(version)).toBe(key);
});

test("a shorter version covers more releases", () => {
  expect(["6", "6.2", "6.2.x", "6.2.4"].map(rocmKeyRange)).toEqual([
    { min: 6_000_000, max: 6_999_999 },
    { min: 6_002_000, max: 6_002_999 },
    { min: 6_002_000, max: 6_002_999 },
    { min: 6_002_004, max: 6_002_004 },
  ]);
});
