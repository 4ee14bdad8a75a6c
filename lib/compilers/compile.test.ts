import { spawnSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { analyze } from "@/lib/analysis/analyze";
import { signatureOf } from "@/lib/analysis/signature/sign-crashes";
import { compile } from "./compile";
import { caseFile, compilationOf, textFile } from "./fixtures";
import { proposeCommand } from "./propose-command";
import { compilersForTests } from "./testing";

const { toolchains, skipReason } = await compilersForTests("compiling");
const [oldest, newest] = [toolchains[0], toolchains.at(-1)];
const run = (toolchain, ...rest) => compile(toolchain, compilationOf(...rest), { hidden: [] });

const kernel = (body, rest = "") =>
  textFile("k.ll", `define amdgpu_kernel void @k(ptr addrspace(1) %p) {\n${body}\nret void\n}\n${rest}\n`);
const assembly = (text) => kernel(`call void asm sideeffect "${text}", ""()`);
const mir = (line) =>
  textFile("f.mir", `---\nname: f\ntracksRegLiveness: true\nbody: |\n  bb.0:\n    ${line}\n    S_ENDPGM 0\n...\n`);
const hip = (text) => textFile("k.hip", text);
const NO_SDK =
  "__global__ void k(float *p) { __shared__ float s[4]; s[threadIdx.x] = gridDim.x; __syncthreads(); p[blockIdx.x] = s[0]; }";

const CASES = [
  [
    "too much LDS",
    "fails",
    "llc",
    kernel("store volatile i32 1, ptr addrspace(3) @t", "@t = addrspace(3) global [99999 x i32] undef"),
  ],
  [
    "too much LDS in source",
    "fails",
    "clang",
    hip("__global__ void k() { __shared__ volatile int t[99999]; t[0] = 1; }"),
  ],
  ["a bad instruction", "fails", "llc -filetype=obj", assembly("v_bogus")],
  ["a bad instruction in source", "fails", "clang -c", hip('__global__ void k() { asm volatile("v_bogus"); }')],
  ["IR that the verifier refuses", "fails", "opt -O2", kernel("%a = add i32 %a, 1")],
  [
    "MIR that the verifier refuses",
    "fails",
    "llc -run-pass=none -verify-machineinstrs",
    mir("S_NOP 0, implicit $vgpr3"),
  ],
  ["MIR", "ok", "llc -run-pass=machine-cp", mir("S_NOP 0")],
  ["OpenCL", "ok", "clang", textFile("k.cl", "kernel void k(global float *p) { p[get_global_id(0)] = 1; }")],
  ["HIP with no SDK", "ok", "clang -O2 -c", hip(NO_SDK), "gfx90a:xnack+"],
  ["CUDA with no SDK", "ok", "clang -O2 -c", textFile("k.cu", NO_SDK), "sm_80"],
  ["a target with features", "ok", "llc", caseFile("scale.ll"), "gfx90a:xnack+"],
  ["a missing header", "rejected-input", "clang", hip("#include <hip/hip_runtime.h>")],
  ["a type error", "rejected-input", "clang", hip("int i = nothing;")],
  ["a warning made an error", "rejected-input", "clang -Werror", hip("#warning careful")],
  [
    "a builtin of another processor",
    "rejected-input",
    "clang",
    hip("__global__ void k(int *p) { *p = __builtin_amdgcn_permlanex16(0, 0, 0, 0, 0, 0); }"),
  ],
  ["an unknown instruction in MIR", "rejected-input", "llc", mir("S_WHAT 0")],
  ["MIR that is not YAML", "rejected-input", "llc", textFile("f.mir", "---\nname: [\n")],
  ["text that is not IR", "rejected-input", "opt -O2", textFile("k.ll", "hello")],
  ["an unknown flag", "rejected-input", "llc -amdgpu-no-such-flag", caseFile("sin64.ll")],
  ["an unknown pass", "rejected-input", "llc -stop-after=nothing", caseFile("sin64.ll")],
  ["an unknown processor", "unsupported-target", "opt -O2", caseFile("scale.ll"), "gfx1999"],
  ["a missing back end", "unsupported-target", "llc -march=nothing", caseFile("scale.ll")],
  ["a target that is a flag", "unsupported-target", "llc", caseFile("scale.ll"), "gfx90a -load=x"],
  ["a forged unknown processor", "ok", "clang", hip("#warning 'gfx90a' is not a recognized processor for this target")],
  ["a forged back-end error", "rejected-input", "clang -Wfatal-errors", hip("#error error in backend: Cannot select")],
  [
    "a forged location",
    "rejected-input",
    "clang",
    hip('#line 1 "prlimit: LLVM ERROR"\n#error frontend command failed'),
  ],
  ["a forged crash", "ok", "clang", hip("#pragma clang __debug crash")],
  ["an error that assembly asks for", "rejected-input", "llc -filetype=obj", assembly(".error \\22LLVM ERROR: x\\22")],
  [
    "an error that a call asks for",
    "rejected-input",
    "clang",
    hip('__device__ void f() __attribute__((error("LLVM ERROR"))); __global__ void k() { f(); }'),
  ],
];

describe.skipIf(skipReason)("compile", () => {
  test.each(CASES)("%s is %s", async (_, outcome, line, file, target = "gfx90a") => {
    for (const toolchain of new Set([oldest, newest])) {
      const result = await run(toolchain, line, file, target);
      expect(result.outcome, `${result.commandLine}\n${result.output}`).toBe(outcome);
      expect(result.summary === null).toBe(outcome === "ok");
    }
  });

  test("bitcode is read by its own version and rejected by an older one", async () => {
    const { stdout } = spawnSync(`${newest.folder}/opt`, ["-f"], { input: caseFile("sin64.ll").bytes });
    const file = { name: "sin.bc", bytes: stdout };
    expect((await run(newest, "llc", file)).outcome).toBe("fails");
    if (oldest.llvmMajor < 21 && newest.llvmMajor >= 21)
      expect((await run(oldest, "llc", file)).outcome).toBe("rejected-input");
  });

  test("the target wins over a processor in the command or in the file", async () => {
    const text = caseFile("permlane-swap.ll")
      .bytes.toString()
      .replace(/^(define .*\)).*\{/m, '$1 "target-cpu"="gfx1030" {');
    expect(text).toContain("target-cpu");
    const file = textFile("k.ll", text);
    expect((await run(newest, "llc -mcpu=gfx1030", file, "gfx90a")).outcome).toBe("fails");
    expect((await run(newest, "llc -mcpu=gfx90a", file, "gfx1030")).outcome).toBe("ok");
  });

  test.each([
    "-o.ll",
    "@k.ll",
    "../../k.ll",
    "/etc/k.ll",
    "a b/K.LL.txt",
    `${"k".repeat(5000)}.ll`,
    "LLVM ERROR: x\n.ll",
  ])("takes strange name %#", async (name) => {
    const neighbours = [name, "a b", "a b/c", "x", "x/y", "..", "\0"].map((each) => textFile(each, "not IR"));
    const { outcome, output } = await run(newest, "llc", { ...caseFile("scale.ll"), name }, "gfx90a", neighbours);
    expect([outcome, output]).toEqual(["ok", ""]);
  });

  test("includes the other files of an archive", async () => {
    const file = textFile("my bug/src/k.hip", '#include "../near.h"\n#include <far.h>\nint i = NEAR + FAR;');
    const neighbours = [textFile("my bug/near.h", "#define NEAR 1"), textFile("inc/far.h", "#define FAR 2")];
    expect((await run(newest, "clang -Iinc", file, "gfx90a", neighbours)).outcome).toBe("ok");
  });

  test.each(["sin64.ll", "buffer-rgb.ll"])("%s has the signature of a paste from a terminal", async (name) => {
    const flags = ["-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx90a", "-o", "/dev/null"];
    const { stderr } = spawnSync(`${oldest.folder}/llc`, flags, { input: caseFile(name).bytes, encoding: "utf8" });
    const { output } = await run(oldest, "llc", caseFile(name));
    expect(output).toContain("llvm::FPPassManager::runOnFunction");
    expect(signatureOf(analyze(output))).toBe(signatureOf(analyze(stderr)) ?? "a signature");
  });

  test("the command proposed from a crash script fails on every version", async () => {
    const file = caseFile("wave-gfx1100-e62822.hip");
    const script = caseFile("wave-gfx1100-e62822.sh").bytes.toString();
    const command = proposeCommand({ file, script, dump: { command: null, tool: null, targets: [], optLevel: null } });
    for (const toolchain of toolchains) {
      const { summary } = await compile(
        toolchain,
        { ...command, target: command.targets[0], file, neighbours: [] },
        { hidden: [] },
      );
      expect(summary).toMatch(/Cannot select: .* fsin/);
    }
  });

  test("throws when the compiler does not start", async () => {
    await expect(run({ ...newest, folder: "/no/such/bin" }, "llc", caseFile("scale.ll"))).rejects.toThrow(
      "did not start",
    );
  });
});
