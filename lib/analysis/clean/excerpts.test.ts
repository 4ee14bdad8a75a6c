import { expect, test } from "vitest";
import { analyze } from "../analyze";
import { clean } from "./clean";

const MB = 1_000_000;
const fill = (line, length) => `${line}\n`.repeat(length / (line.length + 1));
const STEP = "[12/340] Building CXX object src/CMakeFiles/app.dir/io.cpp.o";
const FAILURE = "LLVM ERROR: Cannot select: intrinsic %llvm.amdgcn.fdot2\n";

test.each([
  ["-- Building for gfx1031", { targets: ["gfx1031"] }],
  ["Device 0: AMD Instinct MI210", { targets: ["gfx90a"] }],
  ["GPU: RX 7800 XT", { targets: ["gfx1101"] }],
  ["-- ROCm version: 6.2.4", { rocmVersion: "6.2.4" }],
  ["InstalledDir: /opt/rocm-6.4.1/lib/llvm/bin", { rocmVersion: "6.4.1" }],
  ["AMD clang version 19.0.0git", { llvmMajor: 19 }],
])("%j is found once in the middle of 20 MB, far from the failure", (line, facts) => {
  const noise = fill(STEP, 10 * MB);
  expect(analyze(`${noise}${line}\n${noise}${FAILURE}`)).toMatchObject(facts);
});

test("a GPU that every line names does not hide the one that is named once", () => {
  const noise = fill("hipcc --offload-arch=gfx900 --offload-arch=gfx906 -c io.hip", 2 * MB);
  const log = `${noise}error: ran out of registers\n1 error generated when compiling for gfx906.\n${noise}`;
  expect(analyze(log).targets).toEqual(["gfx906"]);
});

test("a crash is found behind any number of lesser failures", () => {
  const words = (index) => index.toString(26).replace(/\d/g, (digit) => "qrstuvwxyz"[digit]);
  const lesser = (index) =>
    `test ${words(index)}: Segmentation fault in ${words(index)}\nio.c:1:1: error: no ${words(index)}\n`;
  const noise = Array.from({ length: 60_000 }, (_, index) => lesser(index)).join("");
  const crash = "llc: SIInstrInfo.cpp:10: void f(): Assertion `Idx != -1' failed.\n";
  expect(analyze(noise + crash + noise)).toMatchObject({ kind: "assertion", message: "Idx != -1" });
});

test.each(["a\n", "a\r", "a<br>", "a\\n"])(
  "of many lines such as %j, few are read, and the failure among them",
  (line) => {
    const noise = line.repeat(19_000);
    const log = `${noise}\n${FAILURE}${noise}`;
    expect(clean(log).length).toBeLessThan(6000);
    expect(analyze(log).kind).toBe("fatal-error");
  },
);
