import { type Crash, clangCrash, fenced, llcCrash } from "./format-dump";
import { PRICING_HIP } from "./reproducers";
import type { SampleIssue } from "./sample-issue";

const SPLIT_TITLE: string = "Greedy allocator segfaults when it splits an AGPR tuple";
const SPLIT_CRASH: Pick<Crash, "pass" | "frames"> = {
  pass: "Greedy Register Allocator",
  frames: [
    "llvm::SplitEditor::defFromParent(unsigned int, llvm::VNInfo const*, llvm::SlotIndex, llvm::MachineBasicBlock&)",
    "llvm::SplitEditor::enterIntvBefore(llvm::SlotIndex)",
    "llvm::RAGreedy::tryInstructionSplit(llvm::LiveInterval const&, llvm::AllocationOrder&)",
    "llvm::RegAllocBase::allocatePhysRegs()",
  ],
};

export const REGISTER_FAILURES: SampleIssue[] = [
  {
    title: SPLIT_TITLE,
    author: "sample-porter",
    daysAgo: 96,
    labels: ["crash-on-valid", "regression", "confirmed"],
    assignee: "sample-maintainer",
    milestone: "ROCm 7.14",
    body: `Our 256x256 GEMM tile stopped compiling after the upgrade. It works with ROCm 6.4.3, and the 128x128 tile is fine everywhere.

${fenced(
  clangCrash({
    ...SPLIT_CRASH,
    rocm: "7.0.2",
    target: "gfx942",
    file: "gemm_tiles.hip",
    function: "_Z9gemm_tileILi256ELi256EEvPKDF16_S1_Pf",
  }),
)}`,
    comments: [
      {
        author: "sample-triager",
        body: "Reproduced on gfx90a with ROCm 7.1.1. Works on gfx942 with ROCm 7.1.1 at -O1.",
      },
      { author: "sample-ci", body: "Still crashes on gfx942 with ROCm 7.2.0." },
      {
        author: "sample-maintainer",
        body: "We rematerialize the accumulator's zero initializer when only half of its lanes are live. @sample-porter, does `__launch_bounds__(256, 1)` get you past it for now?",
      },
      { author: "sample-porter", body: "It does, at a cost of about 8%." },
    ],
  },
  {
    title: "hipcc segfault while building a fused MoE extension",
    author: "sample-reporter",
    daysAgo: 31,
    labels: ["crash"],
    body: `The wheel build dies on one file after about a minute.

[41/58] Building HIP object CMakeFiles/moe.dir/fused_moe.hip.o
${clangCrash({
  ...SPLIT_CRASH,
  rocm: "7.1.1",
  target: "gfx942",
  file: "fused_moe.hip",
  function: "_Z9fused_moeILi8EEvPKDF16_PKiPf",
})}
ninja: build stopped: subcommand failed.`,
    comments: [{ author: "sample-triager", body: "The stack matches the AGPR split crash, which has a workaround." }],
    closed: { reason: "duplicate", duplicateOfTitle: SPLIT_TITLE },
  },
  {
    title: "Compiler crash in a convolution with large tiles on MI355X",
    author: "sample-reporter",
    daysAgo: 1,
    body: `This appeared when I doubled the tile size. I have not tried other releases.

${fenced(
  clangCrash({
    ...SPLIT_CRASH,
    rocm: "7.2.1",
    target: "gfx950",
    file: "conv_forward.hip",
    function: "_Z12conv_forwardILi512EEvPKfS1_Pf",
  }),
)}`,
  },
  {
    title: "Ran out of registers with 1024 threads per block and a device call",
    author: "sample-porter",
    daysAgo: 58,
    labels: ["compile-error", "confirmed"],
    assignee: "sample-triager",
    confidential: true,
    body: `The kernel is part of a pricing model that we cannot publish, so please keep the attachment private. I expected spills, not an error.

${fenced(`$ /opt/rocm-7.1.1/bin/hipcc -O2 -fgpu-rdc --offload-arch=gfx90a -c price-paths.hip
error: <unknown>:0:0: ran out of registers during register allocation in function '_Z11price_pathsPdi'
1 error generated when compiling for gfx90a.`)}`,
    attachments: [PRICING_HIP],
    comments: [{ author: "sample-triager", body: "Confirmed. It compiles once the launch bound is lowered to 512." }],
  },
  {
    title: "Cannot scavenge a register in a kernel with a large stack frame",
    author: "sample-porter",
    daysAgo: 240,
    labels: ["crash-on-valid", "confirmed"],
    assignee: "sample-maintainer",
    body: `Debug builds of our chemistry kernels have about 9 KB of scratch per thread, and none of them compile.

${clangCrash({
  rocm: "6.2.4",
  target: "gfx906",
  file: "reaction_rates.hip",
  flags: "-O0",
  pass: "Prologue/Epilogue Insertion & Frame Finalization",
  function: "_Z14reaction_ratesPKdPdi",
  error:
    "Error while trying to spill SGPR4 from class SReg_32: Cannot scavenge register without an emergency spill slot!",
  frames: [
    "llvm::RegScavenger::spill(llvm::Register, llvm::TargetRegisterClass const&, int)",
    "llvm::SIRegisterInfo::eliminateFrameIndex(llvm::MachineInstrBundleIterator<llvm::MachineInstr, false>, int, unsigned int, llvm::RegScavenger*) const",
  ],
})}`,
    comments: [
      {
        author: "sample-maintainer",
        body: "The emergency slot lay beyond the reach of an immediate offset. It now comes first.",
      },
      { author: "sample-porter", body: "Works on gfx906 with ROCm 6.4.1 at -O0." },
    ],
    closed: { reason: "fixed", fixedInRocm: "6.4.0" },
  },
  {
    title: "Register coalescer cannot join subranges of a partly undefined vector",
    author: "sample-ci",
    daysAgo: 39,
    labels: ["crash-on-valid", "needs-reduction"],
    body: `The assertions builder fails on the OpenCL shuffle tests, for width 3 only.

${fenced(
  llcCrash({
    rocm: "7.2.0",
    target: "gfx1030",
    file: "shuffle3.ll",
    flags: "-O2",
    pass: "Register Coalescer",
    function: "shuffle3",
    assertion: {
      site: "lib/CodeGen/LiveInterval.cpp:1096",
      signature: "void llvm::LiveInterval::verify(const llvm::MachineRegisterInfo*) const",
      condition: "(Mask & SR.LaneMask).none()",
    },
    frames: [
      "(anonymous namespace)::RegisterCoalescer::joinVirtRegs(llvm::CoalescerPair&)",
      "(anonymous namespace)::RegisterCoalescer::joinCopy(llvm::MachineInstr*, bool&)",
    ],
  }),
)}`,
    comments: [{ author: "sample-triager", body: "Works on gfx1100 with ROCm 7.2.0. I have a reduction running." }],
  },
  {
    title: "Inline assembly cannot allocate its output register on gfx1100",
    author: "sample-reporter",
    daysAgo: 131,
    labels: ["compile-error"],
    body: `I copied this block from a kernel for data-centre cards. ROCm 6.4.3.

${fenced(`$ hipcc -O3 --offload-arch=gfx1100 -c accumulate.hip
accumulate.hip:18:16: error: couldn't allocate output register for constraint 'a'
   18 |   asm volatile("v_accvgpr_write_b32 %0, 0" : "=a"(sum));
      |                ^
1 error generated when compiling for gfx1100.`)}`,
    comments: [
      {
        author: "sample-triager",
        body: "The `a` constraint asks for an accumulation register, and RDNA has none. Use `v` with `v_mov_b32`.",
      },
    ],
    closed: { reason: "invalid" },
  },
];
