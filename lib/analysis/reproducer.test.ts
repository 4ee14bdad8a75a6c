import { expect, test } from "vitest";
import { hasReproducer, isReproducerFile } from "./reproducer";

test.each([
  ["```\n__global__ void k(float* p) { *p = 1; }\n```", true],
  ["```llvm\r\ndefine amdgpu_kernel void @k() {\r\n  ret void\r\n}\r\n```", true],
  ["~~~\n@triton.jit\ndef k(p): pass\n~~~", true],
  ["```cpp\nk.hip:3:1: error: unknown type\n    3 | __global__ void k() {\n```", false],
  ["```\nlog\n```\n__global__ functions are the problem", false],
])("hasReproducer(%j) is %s", (text, expected) => {
  expect(hasReproducer(text)).toBe(expected);
});

test("source, IR and archives are reproducers; logs and pictures are not", () => {
  const reproducers = ["k.hip", "K.F90", "k.ll.txt", "k.bc.gz", "repro.zip", "case.tar.xz"];
  const others = ["build.log", "build.log.gz", "logs.zip", "rocminfo.txt", "shot.png", "notes"];
  expect([...reproducers, ...others].filter(isReproducerFile)).toEqual(reproducers);
});
