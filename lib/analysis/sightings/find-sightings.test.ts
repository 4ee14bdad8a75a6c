import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { findSightings } from "./find-sightings";

const comments = readFileSync(new URL("../cases/comments.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

const cellsOf = (text) =>
  [
    ...new Set(findSightings(text).map((one) => `${one.outcome} ${one.target ?? "-"} ${one.rocmVersion ?? "-"}`)),
  ].sort();
const sighting = (outcome, fields) => ({
  outcome,
  target: null,
  rocmVersion: null,
  llvmMajor: null,
  optLevel: null,
  ...fields,
});

test.each(comments)("$text", ({ text, sightings }) => {
  expect(cellsOf(text)).toEqual(sightings.toSorted());
});

test("line ends change no sighting, and a quoted comment states none", () => {
  for (const { text } of comments) {
    expect(cellsOf(text.replaceAll("\n", "\r\n")), text).toEqual(cellsOf(text));
    expect(cellsOf(text.replace(/^/gm, "> ")), text).toEqual([]);
  }
});

test("the version of LLVM is kept where the text names it", () => {
  expect(findSightings("clang 18 is fine for gfx90a, clang 19.1.7 crashes.")).toEqual([
    sighting("works", { target: "gfx90a", llvmMajor: 18 }),
    sighting("fails", { target: "gfx90a", llvmMajor: 19 }),
  ]);
});

test("levels tell two results on one set-up apart", () => {
  expect(findSightings("On gfx908 it passes at -O1 and fails at -O3.")).toEqual([
    sighting("works", { target: "gfx908", optLevel: "O1" }),
    sighting("fails", { target: "gfx908", optLevel: "O3" }),
  ]);
});

test("a terminal log ties each result to the compiler that built the program", () => {
  const run = (release, level, result) =>
    `$ /opt/rocm-${release}/bin/hipcc -${level} sum.hip -o sum\n$ ./sum\nDevice: AMD Instinct MI100\n${result}\n`;
  const log = run("6.0.2", "O0", "PASSED") + run("6.1.0", "O0", "FAILED: 12 errors") + run("6.1.0", "O2", "PASSED");
  expect(findSightings(`\`\`\`\n${log}\`\`\``)).toEqual([
    sighting("works", { target: "gfx908", rocmVersion: "6.0.2" }),
    sighting("fails", { target: "gfx908", rocmVersion: "6.1.0", optLevel: "O0" }),
    sighting("works", { target: "gfx908", rocmVersion: "6.1.0", optLevel: "O2" }),
  ]);
});

test("a report's dump and its words about an older release share the GPU", () => {
  const report = [
    "llc segfaults after the upgrade",
    "Stack dump:",
    "0.\tProgram arguments: /opt/rocm-5.5.0/llvm/bin/llc -mcpu=gfx900 -O2 k.bc",
    "Segmentation fault (core dumped)",
    "",
    "We never had this with ROCm 5.4.",
  ].join("\n");
  expect(cellsOf(report)).toEqual(["fails gfx900 5.5.0", "works gfx900 5.4"]);
});

test("a comment cannot state an unbounded number of sightings", () => {
  const lines = Array.from({ length: 500 }, (_, index) => `Fails on gfx${1000 + index} with ROCm 6.1.`);
  expect(findSightings(lines.join("\n"))).toHaveLength(64);
});
