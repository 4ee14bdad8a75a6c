import fc from "fast-check";
import { expect, test } from "vitest";
import { formatCommand, parseCommandLine } from "./command-line";
import { filterArguments } from "./filter-arguments";

const filter = (line) => filterArguments(parseCommandLine(line));

test.each([
  "llc -mtriple amdgcn --mcpu={target} -O3 -mattr=+wavefrontsize64,-xnack -global-isel -verify-machineinstrs {file}",
  "llc -run-pass si-fold-operands -stop-after=greedy,1 -amdgpu-load-store-vectorizer=0 -unroll-threshold 100 {file}",
  "opt '-passes=default<O2>,function(sroa)' -S {file}",
  "clang -x hip -std=c++17 -DA=/b -D B -UC -Wall -Wno-profile-instr-unprofiled -g -ffast-math -Iinc -I a/b -c {file}",
  "clang -mllvm -amdgpu-early-inline-all=true -Xclang -target-feature -Xclang +cumode -munsafe-fp-atomics -S {file}",
  "clang -cc1 -triple amdgcn-amd-amdhsa -mrelocation-model pic -emit-obj -x hip {file}",
])("keeps %s", (line) => {
  expect(filter(line)).toEqual({ ...parseCommandLine(line), dropped: [] });
});

test.each([
  ["llc a.ll -o /etc/passwd", "llc {file}"],
  ["llc --o=a.s < /build/a.ll > log 2>&1", "llc {file}"],
  ["llc -O2", "llc -O2 {file}"],
  ["hipcc -oa.out main.cpp", "clang {file} -S"],
])("takes over the input and output of %s", (line, expected) => {
  expect(filter(line)).toEqual({ ...parseCommandLine(expected), dropped: [] });
});

test.each([
  ["llc", "@flags", /from a file/],
  ["llc", "--load x.so", /plugin/],
  ["opt", "-load-pass-plugin=x.so", /plugin/],
  ["opt", "-exec-on-ir-change=id", /program/],
  ["opt", "-passes=dot-cfg", /not on the list/],
  ["llc", "-info-output-file x", /writes/],
  ["llc", "-amdgpu-module-splitting-print-module-dotcfg=x", /not on the list/],
  ["llc", "| sh", /no shell/],
  ["llc", "other.ll", /chosen file/],
  ["clang -S", "-mllvm -load=x.so", /plugin/],
  ["clang -S", "-mllvm @flags", /from a file/],
  ["clang -S", "-D @flags", /not on the list/],
  ["clang -S", "-Xclang -load -Xclang x.so", /plugin/],
  ["clang -S", "-Xclang -mllvm -Xclang -load=x.so", /not on the list/],
  ["clang -S", "-Xarch_device -fplugin=x.so", /plugin/],
  ["clang -S", "-Wp,-MD,x", /another program/],
  ["clang -S", "-Wl,-z,now", /linked/],
  ["clang -S", "-B .", /program/],
  ["clang -S", "--config=x.cfg", /from a file/],
  ["clang -S", "-I/etc", /outside/],
  ["clang -S", "-include a/../../x", /outside/],
  ["clang -S", "-MF x.d", /writes/],
  ["clang -S", "-fopenmp-host-ir-file-path x", /outside/],
])("%s drops %s", (start, argument, reason) => {
  expect(filter(`${start} {file} ${argument}`)).toEqual({
    ...parseCommandLine(`${start} {file}`),
    dropped: [{ argument, reason: expect.stringMatching(reason) }],
  });
});

test("filtering twice changes nothing, and a command survives being written and read", () => {
  const words =
    "-cc1 -o -x hip -S -c -Xclang -mllvm -load -triple -D -I -O2 -O 3 -global-isel -unroll-count {file} a.ll b @c | < > -";
  const word = fc.oneof({ arbitrary: fc.constantFrom(...words.split(" ")), weight: 9 }, fc.string());
  const command = fc.record({ tool: fc.constantFrom("llc", "opt", "clang"), args: fc.array(word) });
  const holds = fc.property(command, (given) => {
    const once = filterArguments(given);
    expect(filterArguments(once)).toEqual({ ...once, dropped: [] });
    expect(once.args.filter((each) => each === "{file}")).toHaveLength(1);
    expect(parseCommandLine(formatCommand(given))).toEqual(given);
  });
  fc.assert(holds, { numRuns: 3000, seed: 1 });
});
