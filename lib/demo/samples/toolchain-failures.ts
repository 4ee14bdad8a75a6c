import { fenced } from "./format-dump";
import type { SampleIssue } from "./sample-issue";

export const TOOLCHAIN_FAILURES: SampleIssue[] = [
  {
    title: "NVPTX cannot select a sequentially consistent atomic load for sm_90a",
    author: "sample-porter",
    daysAgo: 88,
    labels: ["crash-on-valid"],
    body: `We build the same lock-free queue for both vendors. This is upstream clang version 19.1.7 with CUDA 12.6.

${fenced(`fatal error: error in backend: Cannot select: t9: i64,ch = AtomicLoad<(load seq_cst (s64) from %ir.head)> t0, t2
In function: _Z3popP5Queue
Stack dump:
0.\tProgram arguments: clang++-19 -x cuda --cuda-device-only --cuda-gpu-arch=sm_90a -O2 -c queue.cu
1.\t<eof> parser at end of file
2.\tCode generation
3.\tRunning pass 'Function Pass Manager' on module 'queue.cu'.
4.\tRunning pass 'NVPTX DAG->DAG Pattern Instruction Selection' on function '@_Z3popP5Queue'`)}`,
    comments: [
      { author: "sample-triager", body: "A relaxed load between two fences compiles, if you need a way round it." },
    ],
  },
  {
    title: "ptxas rejects wgmma in a function that was inlined across targets",
    author: "sample-porter",
    daysAgo: 3,
    labels: ["compile-error"],
    body: `On an H100 with CUDA 12.8, the architecture-specific path leaks into the plain build.

$ clang++ -x cuda --cuda-gpu-arch=sm_90 -O3 -c warp_gemm.cu
ptxas /tmp/warp_gemm-sm_90-5c1e7a.s, line 412; error   : Instruction 'wgmma.fence' not supported on .target 'sm_90'
ptxas fatal   : Ptx assembly aborted due to errors
clang++: error: ptxas command failed with exit code 255 (use -v to see invocation)`,
  },
  {
    title: "Triton pipeliner asserts on a loop with a masked load",
    author: "sample-reporter",
    daysAgo: 29,
    labels: ["crash", "needs-reduction"],
    body: `Autotuning dies as soon as it tries \`num_stages=3\` on an MI325X, with torch 2.9.1+rocm7.1.1 and triton 3.5.1.

python3: /src/llvm-project/llvm/include/llvm/ADT/SmallVector.h:292: T& llvm::SmallVectorTemplateCommon<T>::operator[](size_type): Assertion \`idx < size()' failed.
/app/kernels/paged.py:44:0: error: Failures have been detected while processing an MLIR pass pipeline
/app/kernels/paged.py:44:0: note: Pipeline failed while executing [\`TritonAMDGPUStreamPipeline\` on 'builtin.module' operation]
Traceback (most recent call last):
  File "/app/bench.py", line 71, in <module>
    paged_attention[grid](*tensors, **config)
  File "/opt/venv/lib/python3.12/site-packages/triton/backends/amd/compiler.py", line 262, in make_ttgir
    pm.run(mod)
RuntimeError: PassManager::run failed`,
    comments: [
      { author: "sample-triager", body: "Could you attach the module that `MLIR_ENABLE_DUMP=1` prints last?" },
    ],
  },
  {
    title: "Linker adds up the LDS of kernels that share a helper",
    author: "sample-porter",
    daysAgo: 61,
    labels: ["compile-error", "confirmed"],
    body: `### Problem Description

Each of the two kernels uses 40 KB. Once they call one function through a pointer, both are charged for both arrays.

${fenced(`$ hipcc -O3 -fgpu-rdc --hip-link --offload-arch=gfx90a sort.o scan.o -o primitives
ld.lld: error: <unknown>:0:0: local memory (81920) exceeds limit (65536) in function '_Z10block_sortPj'
clang++: error: amdgcn-link command failed with exit code 1 (use -v to see invocation)`)}

### Operating System

Rocky Linux 9.5

### GPU

AMD Instinct MI210

### ROCm Version

ROCm 7.0.2`,
    comments: [
      {
        author: "sample-maintainer",
        body: "An indirect call is assumed to reach every function whose address is taken. We could narrow that by signature.",
      },
    ],
  },
  {
    title: "Shader compiler crashes when I start the renderer",
    author: "sample-reporter",
    daysAgo: 10,
    labels: ["needs-info"],
    body: "Since last week's system update the program closes while it says that it is compiling kernels. I have a Radeon RX 7800 XT. Rendering on the CPU is fine.",
    comments: [
      {
        author: "sample-triager",
        body: `Thanks, @sample-reporter. We need a little more to go on:

1. The output of \`hipconfig --version\`
2. What the program prints when started from a terminal with \`AMD_COMGR_REDIRECT_LOGS=stderr\``,
      },
    ],
  },
];
