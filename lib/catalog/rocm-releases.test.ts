import { expect, test } from "vitest";
import { findRelease, hasFix, releaseToMoveTo } from "./rocm-releases";

test.each([
  ["7.0.1", "7.0.1", true],
  ["7.1.0", "7.0.1", true],
  ["7.0.0", "7.0.1", false],
  ["7.10.0", "7.2.0", false],
  ["7.11.0", "7.2.0", true],
  ["7.9.0", "7.1.0", false],
  ["7.1.0", "7.9.0", false],
  ["6.2.0", "6.1.5", false],
  ["6.4.0", "6.1.5", true],
  ["10.0.0", "7.14.1", false],
  ["10.1.0", "7.14.1", true],
  ["2.10", "2.9", true],
  ["7.0", "7.0.1", false],
  ["7.0", "7.0.0", true],
  ["7.1", "7.0.2", true],
  ["6.4.0", "6.2.3", true],
  ["11.0.0", "10.2.0", true],
  ["7.10.0a20251124", "7.0.1", true],
  ["latest", "7.0.1", false],
])("ROCm %s has a fix from %s: %s", (version, fixedIn, expected) => {
  expect(hasFix(version, fixedIn)).toBe(expected);
});

test.each([
  ["7.0.0", "7.0.1", "7.0.1"],
  [null, "7.0.1", "7.0.1"],
  ["7.9.0", "7.1.0", "7.10.0"],
  ["6.2.0", "6.1.5", "6.4.0"],
])("from %s, a fix in %s means moving to %s", (version, fixedIn, expected) => {
  expect(releaseToMoveTo(version, fixedIn)).toBe(expected);
});

test("only a whole version names a release", () => {
  expect(findRelease("7.9.0")).toMatchObject({ date: "2025-10-20", isPreview: true });
  expect(findRelease("7.9")).toBeNull();
});
