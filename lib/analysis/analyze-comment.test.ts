import { expect, test } from "vitest";
import { analyzeComment } from "./analyze-comment";

const factsOf = (text) =>
  Object.fromEntries(
    Object.entries(analyzeComment(text)).filter(
      ([name, value]) => !["evidence", "crashes"].includes(name) && value !== null && value.length !== 0,
    ),
  );

test.each([
  ["It's a Radeon VII.", { targets: ["gfx906"] }],
  ["I'm on ROCm 6.2.4", { rocmVersion: "6.2.4" }],
  ["Same here on MI300X", { targets: ["gfx942"] }],
  ["MI210, ROCm 6.1.2.", { targets: ["gfx90a"], rocmVersion: "6.1.2" }],
  ["GPU: RX 7800 XT\nROCm version: 6.3.1", { targets: ["gfx1101"], rocmVersion: "6.3.1" }],
  ["The card is a W7900 and we build with clang 19 at -O2.", { targets: ["gfx1100"], llvmMajor: 19, optLevel: "O2" }],
  ["Fine on gfx90a, crashes on gfx942.", { targets: ["gfx942"] }],
  ["ROCm 6.1 works but 6.2 hangs.", { rocmVersion: "6.2" }],
  ["Sorry, the machine has an MI250, not an MI300X.", { targets: ["gfx90a"] }],
  ["I use ROCm 6.0.2. Should I try 6.3?", { rocmVersion: "6.0.2" }],
])("%j states the failing set-up", (text, facts) => {
  expect(factsOf(text)).toEqual(facts);
});

test.each([
  "Try ROCm 6.3.",
  "Can you build with -O0?",
  "Is this an MI50 or a Radeon VII?",
  "Works for me on gfx1100 with ROCm 6.4.",
  "I'm on an MI100 with ROCm 6.1. No crash here.",
  "> Crashes on gfx906 with ROCm 5.7\n\nThanks, looking.",
  "> LLVM ERROR: out of memory\n\nHow much memory does the machine have?",
  "gfx908 has no packed FP32 instructions.",
  "gfx1100 is wave32.",
  "The fix will be in ROCm 7.0.",
  "This hangs and gives wrong results, and it is slow.",
  "Please run this:\n```\n/opt/rocm-6.3.0/bin/hipcc -O0 --offload-arch=gfx90a a.hip\n```",
  "No problem here:\n```\n$ hipcc -O0 --offload-arch=gfx90a a.hip\n$ ./a.out\nPASSED\n```",
])("%j adds nothing", (text) => {
  expect(factsOf(text)).toEqual({});
});

test("a pasted failure is read as in a report, and the prose fills its gaps", () => {
  const text = [
    "Does gfx1100 matter? I'm using ROCm 6.2.0.",
    "```",
    "LLVM ERROR: Cannot select: intrinsic %llvm.amdgcn.fdot2",
    "Stack dump:",
    "0.\tProgram arguments: llc -mcpu=gfx900 -O1 dot.ll",
    "```",
  ].join("\n");
  expect(analyzeComment(text)).toMatchObject({
    symptom: "crash",
    kind: "fatal-error",
    tool: "llc",
    targets: ["gfx900"],
    optLevel: "O1",
    rocmVersion: "6.2.0",
    evidence: { targets: { line: 5 }, rocmVersion: { line: 1 } },
  });
});

test("a device listing that was asked for names the GPU", () => {
  expect(factsOf("Here it is:\n```\n  Name:                    gfx1030\n```")).toEqual({ targets: ["gfx1030"] });
});

test("evidence points into the comment as it was written", () => {
  const text = "> Which card?\n\n| GPU | Result |\n|---|---|\n| MI100 | crash |";
  const { span } = analyzeComment(text).evidence.targets;
  expect(text.slice(span.start, span.end)).toBe("MI100");
});
