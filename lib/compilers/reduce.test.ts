import { spawnSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { analyze } from "@/lib/analysis/analyze";
import { signatureOf } from "@/lib/analysis/signature/sign-crashes";
import { compile } from "./compile";
import { caseFile, compilationOf, textFile } from "./fixtures";
import { proposeCommand } from "./propose-command";
import { reduce } from "./reduce";
import { withRunLine } from "./run-line";
import { compilersForTests } from "./testing";

const { toolchains, skipReason } = await compilersForTests("reducing");
const toolchain = toolchains.find(({ llvmMajor }) => llvmMajor >= 19) ?? toolchains[0];
const PADDED = compilationOf("llc", caseFile("pipeline-padded.ll"));

const shrink = (compilation, options = {}) =>
  reduce(toolchain, compilation, {
    hidden: [],
    signal: new AbortController().signal,
    seconds: 100,
    onProgress() {},
    ...options,
  });
const signature = async (compilation) =>
  signatureOf(analyze((await compile(toolchain, compilation, { hidden: [] })).output));

/** Runs the result as its RUN line says. */
async function expectSameFailure({ name, text }, original) {
  const file = textFile(name, text);
  const command = proposeCommand({
    file,
    script: null,
    dump: { command: null, tool: null, targets: [], optLevel: null },
  });
  expect(command.targets).toEqual([original.target]);
  expect(await signature({ ...original, ...command, file })).toBe((await signature(original)) ?? "a signature");
}

describe.skipIf(skipReason)("reduce", { timeout: 120_000 }, () => {
  test("takes the padded pipeline to under 25 lines", async () => {
    const seen = [];
    const result = await shrink(PADDED, { onProgress: ({ lines }) => seen.push(lines) });
    expect(result).toMatchObject({ name: "pipeline-padded.reduced.ll", linesBefore: 543, isComplete: true });
    expect(result.text).toMatch(/^; RUN: not --crash llc .*-mcpu=gfx90a .*%s/);
    expect(result.linesAfter).toBeLessThan(25);
    expect(seen).toEqual(seen.toSorted((a, b) => b - a));
    await expectSameFailure(result, PADDED);
  });

  test("turns source into IR for llc", async () => {
    const original = compilationOf("clang -O2", caseFile("ring.cu"), "sm_80");
    const result = await shrink(original);
    expect(result.text).toMatch(/^; RUN: not --crash llc .*-O2/);
    await expectSameFailure(result, original);
  });

  test("starts from a -cc1 line, whose error names no pass", async () => {
    const line = "clang -cc1 -triple amdgcn-amd-amdhsa -O2 -S";
    const file = textFile("k.cl", "double f(double x) { return __builtin_sin(x); }");
    const { text } = await shrink(compilationOf(line, file));
    expect(text).toMatch(/^; RUN: not --crash llc .*llvm\.sin\.f64/s);
  });

  test("does not slip to another failure", async () => {
    const functions = ["sin", "cos"].map(
      (name) =>
        `define double @${name}64(double %x) {\n%y = call double @llvm.${name}.f64(double %x)\nret double %y\n}\ndeclare double @llvm.${name}.f64(double)\n`,
    );
    for (const order of [functions, functions.toReversed()]) {
      const { stdout } = spawnSync(`${toolchain.folder}/opt`, ["-f"], { input: order.join("") });
      const original = compilationOf("llc", { name: "two.bc", bytes: stdout });
      await expectSameFailure(await shrink(original), original);
    }
  });

  test("reduces MIR", async () => {
    const body = [1, 2, 3]
      .map((n) => `    %${n}:vgpr_32 = V_MOV_B32_e32 ${n}, implicit $exec\n    S_NOP 0, implicit %${n}\n`)
      .join("");
    // This pass cannot cope with virtual registers.
    const original = compilationOf(
      "llc -run-pass=machine-cp",
      textFile("f.mir", `---\nname: f\ntracksRegLiveness: true\nbody: |\n  bb.0:\n${body}    S_ENDPGM 0\n...\n`),
    );
    const result = await shrink(original);
    expect(result.text).toMatch(/^# RUN: not --crash llc .*-run-pass=machine-cp/);
    await expectSameFailure(result, original);
  });

  test("keeps the best so far when cancelled", async () => {
    const stop = new AbortController();
    const result = await shrink(PADDED, {
      signal: stop.signal,
      onProgress: ({ lines }) => lines < 400 && stop.abort(),
    });
    expect(result.isComplete).toBe(false);
    expect(result.linesAfter).toBeLessThanOrEqual(400);
    await expectSameFailure(result, PADDED);
  });

  test("refuses when time is up before anything is smaller", async () => {
    await expect(shrink(PADDED, { seconds: 0.001 })).rejects.toMatchObject({
      name: "Refusal",
      message: expect.stringContaining("stopped before"),
    });
  });

  test("refuses a file that compiles", async () => {
    await expect(shrink({ ...PADDED, target: "gfx1030" })).rejects.toThrow("does not fail");
  });
});

test("nothing of a user's is live in a RUN line, or after it", () => {
  const invocation = { tool: "clang", language: "ir", options: [["-DA=$(id) | %t"]] };
  expect(withRunLine('@s = constant [7 x i8] c"RUN: id"\n', invocation, 1).split("\n", 2)).toEqual([
    "; RUN: not clang '-DA=$(id) | %%t' %s -o /dev/null",
    "; END.",
  ]);
});
