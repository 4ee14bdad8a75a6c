import { expect, test } from "vitest";
import { caseFile, textFile } from "./fixtures";
import { blockFileName, sourceLanguage } from "./languages";
import { formatCommand, parseCommandLine, proposeCommand, targetsIn, withTargetPlaceholder } from "./propose-command";

const SCRIPT = caseFile("wave-gfx1100-e62822.sh").bytes.toString();
const CRASHED = caseFile("wave-gfx1100-e62822.hip");
const [IR, HIP] = [caseFile("scale.ll"), caseFile("saxpy.hip")];
const AMD = "-mcpu={target} -mtriple=amdgcn-amd-amdhsa";
const DRIVER = "clang --offload-arch={target} -x hip";

test.each([
  ["nothing", IR, {}, `llc ${AMD}`, "gfx90a"],
  [
    "a dump's facts",
    IR,
    { targets: ["sm_70"], optLevel: "O1" },
    "llc -mcpu={target} -mtriple=nvptx64-nvidia-cuda -O1",
    "sm_70",
  ],
  [
    "what IR declares",
    textFile("k.ll", 'target triple = "amdgcn--amdpal"\nattributes #0 = { "target-cpu"="gfx1030" }'),
    {},
    "llc -mcpu={target} -mtriple=amdgcn--amdpal",
    "gfx1030",
  ],
  [
    "a RUN line",
    textFile("k.ll", "; RUN: not opt -mtriple=amdgcn -mcpu=gfx908 \\\n; RUN: -passes=sroa < %s | FileCheck %s"),
    {},
    "opt -mtriple=amdgcn -mcpu={target} -passes=sroa",
    "gfx908",
  ],
  [
    "llc's command",
    IR,
    { command: "/b/llc -march=amdgcn -mcpu gfx942 -global-isel /a/k.ll -o k.s" },
    "llc -march=amdgcn -mcpu {target} -global-isel",
    "gfx942",
  ],
  [
    "the linker's command",
    IR,
    { command: "ld.lld -plugin-opt=mcpu=gfx942 -plugin-opt=O3 a.o" },
    "llc -mtriple=amdgcn-amd-amdhsa -mcpu={target} -O3 -filetype=obj",
    "gfx942",
  ],
  [
    "clang's command, for IR",
    IR,
    { command: "clang -cc1 -target-cpu gfx942 -Os -mllvm -amdgpu-sroa=0 k.hip" },
    `llc ${AMD} -O2 -amdgpu-sroa=0`,
    "gfx942",
  ],
  [
    "a build's command",
    HIP,
    { command: "ccache /opt/rocm/bin/hipcc -I/src -DN=4 -O3 -fgpu-rdc --offload-arch=gfx90a:xnack+ -MD -c /src/k.cpp" },
    `${DRIVER} -DN=4 -O3 --cuda-device-only -c`,
    "gfx90a:xnack+",
  ],
  ["a crash script", CRASHED, { script: SCRIPT }, `${DRIVER} -nogpulib -nogpuinc -Os --cuda-device-only -S`, "gfx1100"],
  [
    "a bare -cc1 line",
    CRASHED,
    { script: SCRIPT.replace(/# Driver.*\n/, "") },
    `${DRIVER} -Os --cuda-device-only -nogpuinc -S`,
    "gfx1100",
  ],
  [
    "nothing, for OpenCL",
    textFile("k.cl", ""),
    {},
    "clang -mcpu={target} -x cl --target=amdgcn-amd-amdhsa -O2 -S",
    "gfx90a",
  ],
])("proposes from %s", (_, file, { script = null, ...dump }, line, target) => {
  const proposal = proposeCommand({
    file,
    script,
    dump: { command: null, tool: null, targets: [], optLevel: null, ...dump },
  });
  expect([formatCommand(proposal), proposal.targets]).toEqual([`${line} {file}`, [target]]);
});

test.each([
  ["llc-19 -O2 -mcpu=gfx90a", ["gfx90a"], "llc -O2 -mcpu={target}"],
  ["opt -O2", [], "opt -mcpu={target} -O2"],
  [
    "amdclang++ --offload-arch=gfx90a,gfx942 --offload-arch=gfx1100",
    ["gfx90a", "gfx942", "gfx1100"],
    "clang --offload-arch={target}",
  ],
  ["clang++ -Xclang -target-cpu -Xclang gfx906", ["gfx906"], "clang --offload-arch={target}"],
  ["clang -cc1 -aux-target-cpu x86-64", [], "clang -cc1 -target-cpu {target} -aux-target-cpu x86-64"],
])("finds and replaces the processors of %s", (line, targets, replaced) => {
  expect(targetsIn(parseCommandLine(line))).toEqual(targets);
  expect(formatCommand(withTargetPlaceholder(parseCommandLine(line)))).toBe(replaced);
});

test.each([
  ["", "Start the command"],
  ["bash -c llc", "Start the command"],
  ["llc 'k.ll", "quote"],
])("refuses the command %j", (line, words) => {
  expect(() => parseCommandLine(line)).toThrow(words);
});

test.each([
  ["a/K.LL.txt", "", "ir"],
  ["k.bc", "BC\xc0\xde", "bitcode"],
  ["k.cui", "", "cuda"],
  ["k-1a2b3c.cpp", '# 1 "<built-in>"', "c++"],
  ["k.cpp", "#include <hip/hip_runtime.h>", "hip"],
  ["main.cpp", "int main() {}", null],
  ["build.log", "__global__ void k() {}", null],
])("the language of %s", (name, head, language) => {
  expect(sourceLanguage(name, Buffer.from(head, "latin1"))).toBe(language);
});

test.each([
  ["", `${IR.bytes}`, "block.ll"],
  ["cpp", `${HIP.bytes}`, "block.hip"],
  ["CUDA", `${caseFile("ring.cu").bytes}`, "block.cu"],
  ["c", "__kernel void k() {}", "block.cl"],
  ["yaml", "name: f\nbody: |\n  bb.0:\n", "block.mir"],
  ["llvm", "LLVM ERROR: Cannot select: t1", null],
  ["", "k.hip:1:2: error: no\n__global__ void k() {}", null],
  ["sh", "hipcc k.hip", null],
  ["cpp", "int main() {}", null],
])("names the block %# (%s)", (info, text, name) => {
  expect(blockFileName(info, text)).toBe(name);
});
