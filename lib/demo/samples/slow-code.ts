import { fenced } from "./format-dump";
import type { SampleIssue } from "./sample-issue";

export const SLOW_CODE: SampleIssue[] = [
  {
    title: "Slow compile: an unrolled Keccak round takes 40 minutes",
    author: "sample-porter",
    daysAgo: 77,
    labels: ["slow-compile", "confirmed"],
    milestone: "ROCm 7.14",
    body: `Compile time grows much faster than the unroll count with ROCm 7.1.1. After unrolling, the kernel is one block of 90,000 instructions.

${fenced(`$ hipcc -O3 --offload-arch=gfx1100 -ftime-report -c keccak.hip
   ---Wall Time---  --- Name ---
  2291.40 ( 95.1%)  Machine Instruction Scheduler
    61.72 (  2.6%)  Greedy Register Allocator
    18.05 (  0.7%)  SI Load Store Optimizer`)}`,
    comments: [
      {
        author: "sample-maintainer",
        body: "Picking a node is linear in the ready list, so this is quadratic. `#pragma unroll 4` brings it down to 20 seconds.",
      },
    ],
  },
  {
    title: "Compiler hangs in InstCombine on a clamp of half vectors",
    author: "sample-ci",
    daysAgo: 178,
    labels: ["hang", "regression", "confirmed"],
    assignee: "sample-maintainer",
    body: `The build hangs with ROCm 7.0.0 and is killed after two hours. Each sample of the stack looks alike.

$ hipcc -O2 --offload-arch=gfx942 -c activations.hip
#0  0x000055d0e3b41c27 in llvm::InstCombinerImpl::visitSelectInst(llvm::SelectInst&) ()
#1  0x000055d0e3a0f6d2 in llvm::InstCombinerImpl::run() ()
#2  0x000055d0e3a12b90 in llvm::InstCombinePass::run(llvm::Function&, llvm::AnalysisManager<llvm::Function>&) ()`,
    comments: [
      { author: "sample-maintainer", body: "Two folds undo each other when one bound is a splat with a poison lane." },
      { author: "sample-ci", body: "Works on gfx942 with ROCm 7.0.2." },
    ],
    closed: { reason: "fixed", fixedInRocm: "7.0.2" },
  },
  {
    title: "Layer norm is 30% slower since it needs 132 VGPRs instead of 96",
    author: "sample-ci",
    daysAgo: 43,
    labels: ["performance", "regression"],
    body: `The benchmark is slower on gfx942 with ROCm 7.2.0. Its source has not changed.

| | Before | After |
| --- | ---: | ---: |
| VGPRs | 96 | 132 |
| Waves per SIMD | 5 | 3 |
| Time (µs) | 41.2 | 53.6 |`,
    comments: [
      {
        author: "sample-triager",
        body: "Works with ROCm 7.1.1. The address arithmetic is now hoisted out of the loop and stays live throughout.",
      },
    ],
  },
];
