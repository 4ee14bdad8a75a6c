import { expect, test } from "vitest";
import { analyze } from "./analyze";

const dump = (pass, fn = "k") => `Stack dump:
0.\tProgram arguments: clang-19 -cc1 -target-cpu gfx90a -target-feature -xnack -debug-info-kind=limited -O3 -mllvm -amdgpu-internalize-symbols -mllvm -enable-misched=0 -flto=full k.hip
1.\tRunning pass '${pass}' on function '@${fn}'
 #0 0x000055d1c0a1b2c8 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) (/usr/bin/clang-19+0x1b2c8)
 #1 0x000055d1c0b00010 llvm::LiveRange::verify() const /src/LiveInterval.cpp:120:3
 #2 0x000055d1c0b00020 (/usr/bin/clang-19+0x20)
 #3 0x000055d1c0b00030 main (/usr/bin/clang-19+0x30)
`;
const assertion = "clang-19: /src/LiveInterval.cpp:120: void verify(): Assertion `I->start < I->end' failed.\n";

test("empty text has no facts", () => {
  expect(analyze("")).toMatchObject({ symptom: null, kind: null, targets: [], crashes: [], evidence: {} });
});

test("a crash keeps its message, site, frames, command and notable flags", () => {
  const analysis = analyze(assertion + dump("Greedy Register Allocator"));
  expect(analysis).toMatchObject({
    symptom: "crash",
    message: "I->start < I->end",
    targetFeatures: ["xnack-"],
    command: expect.stringMatching(/^clang-19 -cc1 .* k\.hip$/),
    flags: ["-g", "-mllvm -enable-misched=0", "-flto=full"],
  });
  expect(analysis.crashes).toMatchObject([{ site: "LiveInterval.cpp:120" }]);
  expect(analysis.crashes[0].frames).toEqual([
    { name: "llvm::sys::PrintStackTrace", location: "clang-19+0x1b2c8", role: "noise" },
    { name: "llvm::LiveRange::verify", location: "LiveInterval.cpp:120", role: "top" },
    { name: null, location: "clang-19+0x20", role: "frame" },
    { name: "main", location: "clang-19+0x30", role: "noise" },
  ]);
});

test.each([
  ['llc: a.cpp:9: void f(): Assertion `MF && "not generated"\' failed.', 'MF && "not generated"'],
  ["Title\nBad type\nUNREACHABLE executed at a.cpp:9!", "Bad type"],
  [
    "$ opt a.ll\nWrong address space\n  %t = alloca i32\nopt: a.ll: error: input module is broken!",
    "Wrong address space",
  ],
  ["error: <unknown>:0:0: ran out of registers", "ran out of registers"],
  [
    "ptxas a.ptx, line 4; error   : Unknown modifier\nptxas fatal   : Ptx assembly aborted due to errors",
    "Unknown modifier",
  ],
  ["Title\nI get `LLVM ERROR: out of memory` every time.", "out of memory"],
])("the message of %j", (text, message) => {
  expect(analyze(text).message).toBe(message);
});

test("each distinct crash is kept once", () => {
  const select = (address) => `LLVM ERROR: Cannot select: ${address}: f64 = fsin\n${dump("InstructionSelect")}`;
  const text =
    select("0x55a1") + assertion + dump("Greedy Register Allocator") + select("0x77b2") + dump("SI Fold Operands");
  expect(analyze(text).crashes.map(({ kind, pass }) => [kind, pass])).toEqual([
    ["assertion", "Greedy Register Allocator"],
    ["fatal-error", "InstructionSelect"],
    ["signal", "SI Fold Operands"],
  ]);
});

test("the log outweighs the form, and the conflict is kept", () => {
  const analysis = analyze(
    `Crash\n### GPU\n\nMI300X\n\n### ROCm Version\n\n6.1.0\n\n### Log\n\n${dump("SROA").replace("clang-19", "/opt/rocm-6.4.1/bin/clang")}`,
  );
  expect(analysis).toMatchObject({ targets: ["gfx90a"], rocmVersion: "6.4.1" });
  expect(analysis.conflicts).toMatchObject([
    { fact: "targets", value: "gfx942", evidence: { line: 4, excerpt: "MI300X", source: "GPU field" } },
    { fact: "rocmVersion", value: "6.1.0", evidence: { line: 8, source: "version field" } },
  ]);
});

test("a processor newer than the tables is recognised, and its suffixes are kept apart", () => {
  expect(analyze("$ hipcc --offload-arch=gfx1450:sramecc+:xnack- a.hip\nerror: ran out of registers")).toMatchObject({
    targets: ["gfx1450"],
    targetFeatures: ["sramecc+", "xnack-"],
  });
});

test("CUDA, frameworks and the compiler's commit are kept; the driver's CUDA is not", () => {
  const text = `Crash
| NVIDIA-SMI 550.54   Driver Version: 550.54   CUDA Version: 12.4 |
torch 2.3.1+cu121, Triton: 2.3.1
clang version 18.1.0 (https://github.com/llvm/llvm-project 461274b81d8641eab64d494accddc81d7db8a09e)`;
  expect(analyze(text)).toMatchObject({
    cudaVersion: "12.1",
    frameworks: [
      { name: "PyTorch", version: "2.3.1" },
      { name: "Triton", version: "2.3.1" },
    ],
    compilerCommit: "461274b81d8641eab64d494accddc81d7db8a09e",
  });
});

test.each([
  ["Reduction gives wrong results at -O2", "wrong-result"],
  ["No crash, but the output is garbage", "wrong-result"],
  ["hipcc never finishes on this file", "hang"],
  ["GEMM is 30% slower than before", "slow"],
  ["The compiler segfaults on my kernel", "crash"],
  ["The sample does not compile", "compile-error"],
  ["How do I list the targets?", null],
])("the symptom of %j is %s", (text, symptom) => {
  expect(analyze(text)).toMatchObject({ symptom, kind: null });
});

test("a message at the end of a giant line is read, with a short excerpt", () => {
  const text = `start\n${"50%|###| ".repeat(200_000)}LLVM ERROR: out of registers\n${"done\n".repeat(20_000)}`;
  const { message, evidence } = analyze(text);
  expect(message).toBe("out of registers");
  expect(evidence.message.line).toBe(2);
  expect(evidence.message.excerpt.length).toBeLessThan(210);
  expect(text.slice(evidence.message.span.start, evidence.message.span.end)).toBe(message);
});

test.each([
  ["rocm/pytorch:rocm6.2.3_ubuntu22.04", "6.2.3"],
  ["amdgpu-install/6.1.2/ubuntu", "6.1.2"],
  ["libamdhip64.so.6.2.60204", "6.2.4"],
  ["dev-util/hip-5.7.1-r2", "5.7.1"],
  ["ROCm 2.10", "2.10"],
  ["pytorch-triton-rocm==3.1.0", null],
  ["rocm/tensorflow:2.15", null],
  ["ROCM Version: 6.2.41133-dd7f95766", null],
])("the release in %j is %s", (line, version) => {
  expect(analyze(`Crash\n${line}`).rocmVersion).toBe(version);
});

test.each([
  ["two MI355 nodes", ["gfx950"]],
  ["my RX 7900", ["gfx1100"]],
  ["a Polaris card", ["gfx803"]],
  ["the Polaris cluster", []],
  ["-mtriple=amdgpu9.42-amd-amdhsa", ["gfx942"]],
  ["+gfx940-insts", []],
  ["BUFFER_LOAD_DWORD_OFFEN_gfx90a", []],
])("the GPU in %j is %j", (words, targets) => {
  expect(analyze(`Crash\nIt fails with ${words}`).targets).toEqual(targets);
});

test("a form's first heading opens its field when there is no title", () => {
  const { conflicts } = analyze(`### GPU\n\nRadeon RX 7900 XTX\n\n### Log\n\n${dump("Greedy Register Allocator")}`);
  expect(conflicts).toMatchObject([{ fact: "targets", value: "gfx1100" }]);
});
