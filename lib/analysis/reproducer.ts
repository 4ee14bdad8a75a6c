import { anyOf } from "./pattern";

const SOURCE_EXTENSION =
  /\.(?:c|cc|cpp|cxx|cu|cuh|hip|h|hpp|cl|i|ii|cui|hipi|ll|bc|mir|mlir|mlirbc|ttir|ttgir|llir|ptx|s|spv|spvasm|f|f90|f03|f08|py|jl|rs|zig|glsl|hlsl|wgsl|comp|frag|vert|onnx|o)$/i;
const ARCHIVE_EXTENSION = /\.(?:zip|tar|tgz|7z|gz|xz|zst|bz2)$/i;
/** Trackers refuse most extensions, so people add one. */
const DISGUISE = /(?:\.(?:txt|gz|xz|zst|bz2|zip))+$/i;
const NAMED_AS_LOG =
  /(?:^|[^a-z])(?:logs?|rocminfo|dmesg|stderr|stdout|output|screenshots?|backtrace)(?:[^a-z]|$)|\.txt\./i;

/** True for source, IR and archives that are not named as logs. */
export function isReproducerFile(name: string): boolean {
  const file = name.slice(-255);
  return (
    SOURCE_EXTENSION.test(file.replace(DISGUISE, "")) || (ARCHIVE_EXTENSION.test(file) && !NAMED_AS_LOG.test(file))
  );
}

/** Lines that only a program has. A diagnostic quotes single statements, so these are definitions. */
const DEFINITION = anyOf([
  /^define .{0,400}@/,
  /^(?:extern "C" |static |inline |template ?<.{0,200}> )?(?:__global__|__device__|__kernel|kernel void) /,
  /^(?:int|void|float|double|auto|unsigned) \w{1,80} ?\(.{0,400}\) ?\{|^(?:int|void) main ?\(|^#pragma (?:omp|acc) /,
  /^(?:func\.func|tt\.func|gpu\.func|llvm\.func|util\.func|hal\.executable|module) .{0,200}[@{]/,
  /^@(?:triton\.jit|torch\.compile|jax\.jit|cuda\.jit|kernel|cuda|roc)\b|^import (?:torch|triton|jax|cupy)\b|^using (?:CUDA|AMDGPU)\b/,
  /^(?:program|subroutine|module) \w{1,63}(?: ?\(.{0,200}\))?$|^!\$(?:omp|acc) /,
  /^(?:pub )?(?:unsafe )?(?:extern "[\w-]{1,20}" )?fn \w{1,80}[(<]|^(?:\.visible )?\.entry |^body: +\|$|^#version \d{3}/,
]);

/** Whether a fenced block holds source code or IR. */
export function hasReproducer(text: string): boolean {
  const blocks = text.split(/```|~~~/).filter((_, index) => index % 2 === 1);
  return blocks.some((block) => block.split("\n").some((line) => DEFINITION.test(line.slice(0, 1_000).trim())));
}
