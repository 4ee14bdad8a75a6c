import { expect, test } from "vitest";
import { analyze } from "./analyze";
import { checklist } from "./checklist";

const items = (text, files = [], corrections = {}) =>
  Object.fromEntries(checklist(text, { ...analyze(text), ...corrections }, files).map((item) => [item.id, item]));

test("an empty report lacks everything, and is told how to get it", () => {
  const { gpu, version, command, reproducer } = items("");
  expect([gpu, version, command, reproducer].map(({ done }) => done)).toEqual([false, false, false, false]);
  expect([gpu.command, version.command, reproducer.command]).toEqual([
    expect.stringContaining("rocminfo"),
    "hipcc --version",
    "-save-temps",
  ]);
});

test("a complete report gets no advice", () => {
  const text = "Crash with ROCm 6.4.0\n$ hipcc --offload-arch=gfx942 k.hip\nerror: ran out of registers";
  for (const item of Object.values(items(text, ["k.hip"])))
    expect(item).toMatchObject({ done: true, advice: null, command: null });
});

test("corrections count", () => {
  expect(items("It crashes", [], { targets: ["gfx90a"], rocmVersion: "6.2" })).toMatchObject({
    gpu: { done: true },
    version: { done: true },
  });
});

test("clang's own files are asked for by name", () => {
  const text = "clang: note: diagnostic msg: /tmp/k-1a.hip\r\nclang: note: diagnostic msg: /tmp/k-1a.sh\r\n";
  expect(items(text).reproducer).toMatchObject({
    advice: expect.stringContaining("k-1a.hip and k-1a.sh"),
    command: "tar czf reproducer.tar.gz /tmp/k-1a.hip /tmp/k-1a.sh",
  });
});

test("a pasted path with shell syntax never reaches a command", () => {
  expect(items("clang: note: diagnostic msg: /tmp/$(id).sh").reproducer.command).toBeNull();
});

test.each([
  ["nvcc error   : 'cicc' died due to signal 11", "--keep"],
  ["Triton fails\nRuntimeError: PassManager::run failed", "TRITON_REPRODUCER_PATH"],
  ["$ iree-compile a.mlir\na.mlir:1:1: error: no lowering", "--iree-hal-dump-executable-sources-to"],
  ["MIOpen(HIP): Error [BuildHip] HIPRTC_ERROR_COMPILATION", "AMD_COMGR_SAVE_TEMPS"],
  ["ld.lld: error: local memory exceeds limit", "LLD_REPRODUCE"],
])("%j is told to use %s", (text, command) => {
  expect(items(text).reproducer.command).toContain(command);
});

test("a reproducer behind a link prompts for a private attachment; the compiler's own link does not", () => {
  expect(items("Crash\nThe reproducer is here:\n\nhttps://example.com/share/1").reproducer).toMatchObject({
    done: false,
    advice: expect.stringContaining("private attachment"),
  });
  expect(
    items("PLEASE submit a bug report to https://example.com/ and include the preprocessed source").reproducer.command,
  ).toBe("-save-temps");
});
