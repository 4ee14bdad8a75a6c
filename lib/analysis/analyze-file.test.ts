import { expect, test } from "vitest";
import { analyze } from "./analyze";
import { analyzeFile } from "./analyze-file";

const IR = `; ModuleID = 'k.hip'
; also fails with LLVM ERROR: something else on gfx803
@.str = constant [20 x i8] c"error: out of range\\00"
attributes #0 = { nounwind "target-cpu"="gfx90a" "target-features"="+gfx10-insts,+gfx940-insts" }
!1 = !{!"AMD clang version 19.0.0git (https://github.com/RadeonOpenCompute/llvm-project roc-6.4.0 25133 c7fe45cf4b81)"}
`;
const SOURCE = `#include <hip/hip_runtime.h>
// Crashes with ROCm 5.7 on MI250: LLVM ERROR: Cannot select
#if defined(__gfx1030__)
const char* text = "error: Segmentation fault (core dumped)";
#endif
`;

test.each(["k.ll", "k.ll.txt", "upload.txt"])("IR named %s gives its target and compiler, and no failure", (name) => {
  expect(analyzeFile(name, IR)).toMatchObject({
    kind: null,
    targets: ["gfx90a"],
    rocmVersion: "6.4.0",
    llvmMajor: 19,
    evidence: { targets: { line: 4 } },
  });
});

test("a large module gives the attributes at its end", () => {
  expect(analyzeFile("big.ll", "  %1 = add i32 %0, 1\n".repeat(50_000) + IR).targets).toEqual(["gfx90a"]);
});

test("clang's crash script gives the command that crashed", () => {
  const script = `# Crash reproducer for Debian clang version 22.1.8 (1~deb12u1)
# Driver args: "--offload-arch=gfx1100" "--offload-arch=gfx90a" "-O1" "-Os" "wave.hip"
# Original command:  "/usr/bin/clang" "-cc1" "-target-cpu" "gfx1100" "-Os" "wave.hip"
 "/usr/bin/clang" "-cc1" "-triple" "amdgcn-amd-amdhsa" "-Os" "-aux-target-cpu" "x86-64" "-target-cpu" "gfx1100" "-mllvm" "-global-isel" "wave-e62822.hip"
`;
  expect(analyzeFile("wave-e62822.sh", script)).toMatchObject({
    targets: ["gfx1100"],
    llvmMajor: 22,
    optLevel: "Os",
    flags: ["-mllvm -global-isel"],
    command: script.trim().split("\n ").at(-1),
  });
});

test.each(["k.hip", "k.cpp.txt", "upload.txt"])("source named %s gives nothing", (name) => {
  expect(analyzeFile(name, SOURCE)).toEqual(analyze(""));
});

test("a log reads like a report", () => {
  const log = "$ llc -mcpu=gfx942 a.ll\nLLVM ERROR: Cannot select: f64 = fsin\n";
  expect(analyzeFile("build.log", log)).toMatchObject({ kind: "fatal-error", targets: ["gfx942"], tool: "llc" });
});
