import { describe, expect, test } from "vitest";
import { analyze } from "@/lib/analysis/analyze";
import { signCrashes } from "@/lib/analysis/signature/sign-crashes";
import { judgeAttempts, worksNow } from "./judge-results";
import { summariseRun } from "./summarise-run";

const signed = (text) => signCrashes(analyze(text).crashes, { targets: ["gfx90a"], command: null });
const SELECT = signed("LLVM ERROR: Cannot select: intrinsic %llvm.amdgcn.permlanex16");
const OTHER = signed("LLVM ERROR: Cannot select: intrinsic %llvm.amdgcn.mfma.f32.4x4x1f32");
const ASSERTION = signed(
  "llc: /src/llvm/lib/Target/AMDGPU/SIFoldOperands.cpp:212: bool updateOperand(): Assertion `Old.isReg() && Fold.isImm()' failed.",
);

const llvm = (major, hasAssertions = false) => ({
  id: `llvm-${major}-${hasAssertions}`,
  name: `LLVM ${major}.1.0`,
  vendor: "llvm",
  llvmMajor: major,
  rocmVersion: null,
  hasAssertions,
});
const trunk = (day, hasAssertions = false) => ({
  ...llvm(23, hasAssertions),
  name: `LLVM 23.0.0git (2026-03-0${day} 04:00)`,
});
const rocm = (version) => ({ ...llvm(19), id: version, name: `ROCm ${version}`, vendor: "rocm", rocmVersion: version });
const fails = (toolchain, crashes = SELECT, target = "gfx90a") => ({ toolchain, target, outcome: "fails", crashes });
const ends = (toolchain, outcome = "ok", target = "gfx90a") => ({ toolchain, target, outcome, crashes: [] });
const judge = (attempts, bug = {}) => judgeAttempts({ symptom: "crash", crashes: SELECT, ...bug }, attempts);
const verdicts = (...args) => judge(...args).map(({ verdict }) => verdict);

describe("a clean compile", () => {
  test("works, before and after a version on which the reported failure shows", () => {
    expect(verdicts([ends(llvm(15)), fails(llvm(19)), ends(llvm(22))])).toEqual(["works", "fails", "works"]);
  });

  test.each([
    ["nothing failed", [ends(llvm(19))], {}, "No toolchain has shown"],
    ["another target failed", [fails(llvm(19), SELECT, "gfx1100")], {}, "for gfx90a"],
    ["it failed in another way", [fails(llvm(19), OTHER)], {}, "No toolchain has shown"],
    ["another vendor's compiler failed", [fails(rocm("6.4.1"))], {}, "another vendor"],
    [
      "it cannot show the reported assertion",
      [fails(llvm(19, true), ASSERTION)],
      { crashes: ASSERTION },
      "assertions off",
    ],
    ["it cannot show the run's assertion", [fails(llvm(19, true), ASSERTION)], { crashes: [] }, "assertions off"],
    ["the bug is a wrong result", [fails(llvm(19))], { symptom: "wrong-result" }, "a wrong result"],
    ["the bug is a hang", [fails(llvm(19))], { symptom: "hang" }, "a hang"],
    ["the bug is a run-time fault", [fails(llvm(19))], { symptom: "runtime-fault" }, "at run time"],
  ])("is inconclusive when %s", (_, others, bug, reason) => {
    expect(judge([...others, ends(llvm(22))], bug).at(-1)).toMatchObject({
      verdict: "inconclusive",
      reason: expect.stringContaining(reason),
    });
  });

  test("answers an assertion on a build that has them", () => {
    const attempts = [fails(llvm(19, true), ASSERTION), ends(llvm(22, true))];
    expect(verdicts(attempts, { crashes: ASSERTION })).toEqual(["fails", "works"]);
  });
});

test.each(["unsupported-target", "rejected-input", "timeout"])("%s neither fails nor works", (outcome) => {
  expect(verdicts([fails(llvm(19)), ends(llvm(22), outcome)])).toEqual(["fails", "inconclusive"]);
});

test("an outcome with a caveat neither fails nor works", () => {
  const doubted = [fails(llvm(15)), ends(llvm(16))].map((attempt) => ({
    ...attempt,
    caveat: "It lacks an intrinsic.",
  }));
  expect(verdicts([...doubted, fails(llvm(19))])).toEqual(["inconclusive", "inconclusive", "fails"]);
});

test("a failure is the report's unless the report shows another, or is about running the program", () => {
  const attempts = [fails(llvm(19), OTHER)];
  expect(verdicts(attempts)).toEqual(["different-failure"]);
  expect(verdicts(attempts, { symptom: null, crashes: [] })).toEqual(["fails"]);
  expect(verdicts(attempts, { symptom: "wrong-result", crashes: [] })).toEqual(["different-failure"]);
});

test.each([
  ["the newest works", [fails(llvm(19)), ends(llvm(22))], true],
  ["ROCm 6.10 works and 6.9 fails", [fails(rocm("6.9.0")), ends(rocm("6.10.0"))], true],
  ["nothing failed", [ends(llvm(22))], null],
  ["only an older one works", [ends(llvm(15)), fails(llvm(19))], false],
  ["the newest gives no answer", [fails(llvm(15)), ends(llvm(19)), ends(llvm(22), "rejected-input")], false],
  [
    "the newest fails otherwise with assertions",
    [fails(llvm(19)), ends(llvm(22)), fails(llvm(22, true), ASSERTION)],
    false,
  ],
  ["trunk is rebuilt with a fix", [ends(trunk(2)), fails(trunk(1))], true],
  ["trunk is rebuilt with the bug", [fails(trunk(2)), ends(trunk(1))], false],
  ["only the trunk without assertions is rebuilt", [fails(trunk(1, true)), ends(trunk(2))], false],
  ["another target still fails", [fails(llvm(19)), ends(llvm(22)), fails(llvm(22), SELECT, "gfx942")], false],
  ["ROCm still fails", [fails(llvm(19)), ends(llvm(22)), fails(rocm("6.4.1"))], false],
])("whether it works now when %s", (_, attempts, expected) => {
  expect(worksNow(judge(attempts))).toBe(expected);
});

test("it does not work now while a newer toolchain has not answered", () => {
  const judged = judge([fails(llvm(16)), ends(llvm(19))]);
  expect([15, 22].map((major) => worksNow(judged, [{ toolchain: llvm(major), target: "gfx90a" }]))).toEqual([
    true,
    false,
  ]);
});

test("the summary gives the first bad and first fixed version, for each vendor", () => {
  const line = (target) => [
    ends(llvm(15), "ok", target),
    fails(llvm(16), SELECT, target),
    fails(llvm(19), SELECT, target),
    ends(llvm(22), "ok", target),
  ];
  const results = judge([...line("gfx90a"), ...line("gfx942"), fails(rocm("6.4.1"))]);
  expect(summariseRun({ results, targets: ["gfx90a", "gfx942"] })).toEqual([
    "gfx90a, gfx942: last good LLVM 15.1.0, first bad LLVM 16.1.0, last bad LLVM 19.1.0, first fixed LLVM 22.1.0",
    "gfx90a: fails on ROCm 6.4.1",
  ]);
});
