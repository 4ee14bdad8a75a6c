import { randomBytes } from "node:crypto";
import { inflateSync } from "node:zlib";
import { expect, test } from "vitest";
import { crashLog } from "@/lib/testing/crash-log";
import { seedFile, seedIssue, seedPerson, useTestTracker } from "@/lib/testing/seed";
import { chooseCompiler } from "./choose-compiler";
import { findExplorerLink } from "./explorer-link";

useTestTracker({ isPublic: true });
const IR = "; naïve 😀\ndefine void @f() { ret void }\n";

async function linkTo(issue: object, file: object, content: string = IR) {
  const ada = await seedPerson("maintainer");
  const { id } = await seedFile(ada, await seedIssue(ada, { ...issue }), content, { name: "kernel.ll", ...file });
  return findExplorerLink(ada, id);
}

async function sessionOf(body: string, name: string) {
  const link = await linkTo({ body }, { name });
  expect(link?.warning).toBeNull();
  const state = link?.url.replace("https://godbolt.org/clientstate/", "") ?? "";
  return JSON.parse(inflateSync(Buffer.from(state, "base64url")).toString("latin1")).sessions[0];
}

test("IR opens in llc with the flags of the failing command", async () => {
  expect(await sessionOf(crashLog(), "kernel.ll")).toMatchObject({
    language: "llvm",
    source: IR,
    compilers: [{ id: "llc-assertions-trunk", options: "-mcpu=gfx942 -O2 -mtriple=amdgcn-amd-amdhsa" }],
  });
});

test.each([
  ["6.4.1", "60400"],
  ["7.0.2", "70002"],
  ["5.5.0", "50700"],
  ["7.14.0", "71400"],
  [null, "100000"],
])("HIP of ROCm %s opens in the nearest compiler, without paths and outputs", (rocmVersion, id) => {
  const command =
    "/opt/rocm/bin/hipcc -x hip -O3 -I inc -DN=4 -mllvm -amdgpu-sroa=0 --rocm-path=/opt/rocm -c k.hip -o k.o";
  expect(chooseCompiler("k.hip", { targets: ["gfx90a"], rocmVersion, optLevel: "O3", tool: "clang", command })).toEqual(
    {
      language: "cuda",
      id: `hipclang-rocm-${id}`,
      options: "-O3 -DN=4 -mllvm -amdgpu-sroa=0 --offload-arch=gfx90a",
    },
  );
});

test.each([
  [
    "llc",
    "llc -run-pass greedy -opt-bisect-limit=40 -stop-after si-fold-operands",
    "-run-pass greedy -opt-bisect-limit=40 -stop-after si-fold-operands",
  ],
  ["opt", "opt -load-store-vectorizer -licm", "-load-store-vectorizer -licm"],
  ["opt", "bin/opt-19 -S -p 'default<O2>' -load mine.so a.ll -o b.ll | llc -O1", "-p default<O2>"],
  ["llc", "llc -x ir -filetype obj -O1 < a.ll", "-O1"],
  ["llc", "opt -licm a.ll", ""],
] as const)("where %s failed, %s gives the flags %j", (tool, command, options) => {
  const build = { targets: [], rocmVersion: null, optLevel: null, tool, command };
  expect(chooseCompiler("a.ll", build)).toMatchObject({ id: `${tool}-assertions-trunk`, options });
});

test.each<[string, object, object, string?]>([
  ["a private file", {}, { private: true }],
  ["a confidential issue", { confidential: true }, {}],
  ["a log", {}, { name: "build.log" }],
  ["a file too long for an address", {}, {}, randomBytes(8000).toString("hex").replace(/.{20}/g, "; $&\n")],
])("%s gets no link", async (_, issue, file, content) => {
  expect(await linkTo(issue, file, content)).toBeNull();
});
