import { expect, test } from "vitest";
import { reproductionTable } from "./reproduction-table";

/** Each line reads "outcome target version [level] [dismissed]", with - for what is not given. */
function table(...lines) {
  return reproductionTable(
    lines.map((line, id) => {
      const [outcome, target, version, ...rest] = line.split(" ");
      return {
        id,
        outcome,
        target: target === "-" ? null : target,
        rocmVersion: version.includes(".") ? version : null,
        llvmMajor: /^\d+$/.test(version) ? Number(version) : null,
        optLevel: rest.find((word) => word.startsWith("O")) ?? null,
        dismissed: rest.includes("dismissed"),
      };
    }),
  );
}

const grid = ({ rows }) =>
  rows.map(({ axis, version, cells }) => [
    `${axis} ${version}`,
    ...cells.map((cell) => cell?.levels ?? cell?.verdict ?? "untested"),
  ]);

test("versions sort as numbers, and each target has its column", () => {
  const result = table(
    "fails gfx90a 2.10",
    "works gfx90a 2.9",
    "works gfx942 2.10",
    "fails gfx942 2.10",
    "works - 3.0",
  );
  expect(result.targets).toEqual(["gfx90a", "gfx942", null]);
  expect(grid(result)).toEqual([
    ["ROCm 2.9", "works", "untested", "untested"],
    ["ROCm 2.10", "fails", "both", "untested"],
    ["ROCm 3.0", "untested", "untested", "works"],
  ]);
  expect(result.summary).toEqual([
    "gfx90a: last good 2.9, first bad 2.10",
    "gfx942: fails on 2.10",
    "GPU not given: works on 3.0",
  ]);
  expect(result.notRetested).toEqual(["gfx90a on ROCm 2.10"]);
});

test("the summary names the last good, first and last bad, and the release that works again", () => {
  const { summary } = table(
    "works gfx906 5.1.0",
    "works gfx906 5.2.3",
    "fails gfx906 5.3.2",
    "fails gfx906 6.0.2",
    "works gfx906 6.1.2",
    "works gfx906 6.2.0",
  );
  expect(summary).toEqual(["gfx906: last good 5.2.3, first bad 5.3.2, last bad 6.0.2, works on 6.1.2"]);
});

test("a good run at another level is shown with its level, and is no retest", () => {
  const result = table(
    "works gfx906 5.2.3 O0",
    "works gfx906 5.3.0 O2",
    "fails gfx906 5.3.2 O0",
    "works gfx906 5.3.2 O1",
  );
  expect(grid(result)).toEqual([
    ["ROCm 5.2.3", "works"],
    ["ROCm 5.3.0", "works at -O2"],
    ["ROCm 5.3.2", "fails at -O0, works at -O1"],
  ]);
  expect(result.summary).toEqual(["gfx906: last good 5.2.3, first bad 5.3.2"]);
  expect(result.notRetested).toEqual(["gfx906 on ROCm 5.3.2"]);
});

test("a level that fails elsewhere does not hide the one that makes the difference here", () => {
  const result = table("fails gfx90a 7.0.0 O2", "fails gfx90a 6.1.0 O0", "works gfx90a 6.1.0 O2");
  expect(grid(result)[0]).toEqual(["ROCm 6.1.0", "fails at -O0, works at -O2"]);
  expect(result.notRetested).toContain("gfx90a on ROCm 6.1.0");
});

test("upstream LLVM is never compared with ROCm", () => {
  expect(table("fails gfx942 6.4.0", "works gfx942 5", "fails gfx942 19").summary).toEqual([
    "gfx942: fails on 6.4.0, last good LLVM 5, first bad LLVM 19",
  ]);
});

test("a dismissed sighting counts for nothing", () => {
  const result = table("fails gfx942 6.4.0", "works gfx942 6.4.0 dismissed", "fails gfx942 6.3.0 dismissed");
  expect(grid(result)).toEqual([
    ["ROCm 6.3.0", "untested"],
    ["ROCm 6.4.0", "fails"],
  ]);
  expect(result.summary).toEqual(["gfx942: fails on 6.4.0"]);
});

test("a failure with no version still shows in the summary", () => {
  expect(table("fails gfx950 -", "works gfx950 7.0.1", "works gfx90a -").summary).toEqual([
    "gfx950: fails, works on 7.0.1",
    "no failure on gfx90a",
  ]);
});

test("the summary leaves out a vague version that an exact one repeats", () => {
  expect(table("works gfx942 6.4", "fails gfx942 7.0.0", "fails gfx942 7.0").summary).toEqual([
    "gfx942: last good 6.4, first bad 7.0.0",
  ]);
  expect(table("fails gfx942 7.0", "works gfx942 7.0.2").summary).toEqual(["gfx942: fails on 7.0, works on 7.0.2"]);
});
