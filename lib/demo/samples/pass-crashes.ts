import { type Crash, clangCrash, fenced, llcCrash } from "./format-dump";
import { ROW_BROADCAST_IR } from "./reproducers";
import type { SampleIssue } from "./sample-issue";

const FOLD_TITLE: string = "SI Fold Operands asserts on a frame index folded into a select";
const FOLD_CRASH: Pick<Crash, "pass" | "assertion" | "frames"> = {
  pass: "SI Fold Operands",
  assertion: {
    site: "include/llvm/CodeGen/MachineOperand.h:557",
    signature: "int64_t llvm::MachineOperand::getImm() const",
    condition: 'isImm() && "Wrong MachineOperand accessor"',
  },
  frames: [
    "(anonymous namespace)::SIFoldOperandsImpl::tryFoldCndMask(llvm::MachineInstr&) const",
    "(anonymous namespace)::SIFoldOperandsImpl::run(llvm::MachineFunction&)",
  ],
};

export const PASS_CRASHES: SampleIssue[] = [
  {
    title: FOLD_TITLE,
    author: "sample-ci",
    daysAgo: 150,
    labels: ["crash-on-valid", "regression", "confirmed"],
    assignee: "sample-triager",
    body: `The ray tracer picks one of two local arrays with a ternary. The assertions builder has been red since that change.

${fenced(
  llcCrash({
    ...FOLD_CRASH,
    rocm: "7.0.2",
    target: "gfx1100",
    file: "traverse.ll",
    function: "traverse",
  }),
)}`,
    comments: [
      {
        author: "sample-triager",
        body: "Works with ROCm 6.4.3. The fold assumes that any operand but a register is an immediate.",
      },
      { author: "sample-ci", body: "Works on gfx1100 with ROCm 7.1.0." },
    ],
    closed: { reason: "fixed", fixedInRocm: "7.1.0" },
  },
  {
    title: "Wrong MachineOperand accessor when compiling a merge sort",
    author: "sample-reporter",
    daysAgo: 72,
    labels: ["crash"],
    body: `The kernel swaps two scratch buffers on each round. Our site builds the compiler with assertions.

${clangCrash({
  ...FOLD_CRASH,
  rocm: "7.0.2",
  target: "gfx1201",
  file: "merge_sort.hip",
  flags: "-O2",
  function: "_Z10merge_sortPii",
})}`,
    comments: [
      { author: "sample-triager", body: "We know this one, and a newer release has the fix. Can you upgrade?" },
      { author: "sample-reporter", body: "Done. Works on gfx1201 with ROCm 7.1.1." },
    ],
    closed: { reason: "duplicate", duplicateOfTitle: FOLD_TITLE },
  },
  {
    title: "Scheduler segfaults on a region that ends in a debug value",
    author: "sample-porter",
    daysAgo: 19,
    labels: ["crash-on-valid", "confirmed"],
    assignee: "sample-maintainer",
    milestone: "ROCm 7.14",
    body: `We need line tables to profile the stencil, but the file only builds without them.

<details>
<summary>Compiler output</summary>

${fenced(
  clangCrash({
    rocm: "7.2.1",
    target: "gfx942",
    file: "stencil27.hip",
    flags: "-O3 -debug-info-kind=constructor",
    pass: "Machine Instruction Scheduler",
    function: "_Z9stencil27PKdPdiii",
    frames: [
      "llvm::GCNDownwardRPTracker::advanceBeforeNext()",
      "llvm::GCNScheduleDAGMILive::computeBlockPressure(unsigned int, llvm::MachineBasicBlock const*)",
      "llvm::GCNScheduleDAGMILive::runSchedStages()",
    ],
  }),
)}

</details>`,
    comments: [
      {
        author: "sample-maintainer",
        body: "`-gline-tables-only` emits no debug values, and is all that the profiler needs.",
      },
      { author: "sample-triager", body: "Also crashes on gfx950 with ROCm 7.2.1. Works on gfx90a with ROCm 7.2.1." },
    ],
  },
  {
    title: "Machine verifier rejects a DPP row broadcast on gfx1030",
    author: "sample-porter",
    daysAgo: 118,
    labels: ["crash-on-invalid", "confirmed", "good first issue"],
    body: `Our wave reduction was written for Vega. I understand that this control is gone, but it should be an ordinary error with a source location.

${fenced(`$ /opt/rocm-7.0.2/lib/llvm/bin/llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 -O2 -verify-machineinstrs row-total.ll

*** Bad machine code: Invalid dpp_ctrl value: broadcasts are not supported on GFX10+ ***
- function:    row_total
- basic block: %bb.0 (0x5581d2c4e7a8)
- instruction: %11:vgpr_32 = V_MOV_B32_dpp %10:vgpr_32(tied-def 0), killed %12:vgpr_32, 323, 12, 15, 0, implicit $exec
LLVM ERROR: Found 1 machine code errors.`)}`,
    attachments: [ROW_BROADCAST_IR],
    comments: [
      { author: "sample-triager", body: "Works on gfx906 with ROCm 7.0.2. `permlanex16` is the replacement on RDNA." },
    ],
  },
  {
    title: "Structurizer breaks dominance in a loop with two exits",
    author: "sample-porter",
    daysAgo: 12,
    labels: ["crash-on-valid", "needs-reduction"],
    body: `The loop is a hash table probe that leaves through either a return or a break.

${llcCrash({
  rocm: "7.2.1",
  target: "gfx1201",
  file: "probe.ll",
  flags: "-O2",
  preamble:
    "Instruction does not dominate all uses!\n  %slot.next = add nuw i32 %slot, 1\n  %found = phi i32 [ %slot.next, %Flow3 ], [ poison, %Flow ]",
  pass: "Module Verifier",
  function: "probe",
  error: "Broken function found, compilation aborted!",
  frames: ["(anonymous namespace)::VerifierLegacyPass::runOnFunction(llvm::Function&)"],
})}

The IR is still valid just before the structurizer runs.`,
  },
  {
    title: "Intermittent segfault in the wait count pass on a loaded build machine",
    author: "sample-ci",
    daysAgo: 104,
    labels: ["crash"],
    body: `Seen twice in 400 builds, both times on the same runner.

${fenced(
  clangCrash({
    rocm: "6.4.3",
    target: "gfx90a",
    file: "fft_radix8.hip",
    pass: "SI insert wait instructions",
    function: "_Z10fft_radix8P15HIP_vector_typeIfLj2EEi",
    frames: [
      "(anonymous namespace)::WaitcntBrackets::merge((anonymous namespace)::WaitcntBrackets const&)",
      "(anonymous namespace)::SIInsertWaitcnts::runOnMachineFunction(llvm::MachineFunction&)",
    ],
  }),
)}`,
    comments: [
      { author: "sample-maintainer", body: "I ran it 5,000 times under AddressSanitizer and found nothing." },
      { author: "sample-triager", body: "That runner failed its memory test and has been replaced." },
    ],
    closed: { reason: "not-reproducible" },
  },
  {
    title: "Promote Alloca asserts on a memset that covers half of an array",
    author: "sample-porter",
    daysAgo: 65,
    labels: ["crash-on-valid", "confirmed"],
    assignee: "sample-triager",
    milestone: "ROCm 7.2.1",
    body: `The array holds eight pointers, and only the first four are cleared.

${fenced(
  llcCrash({
    rocm: "7.2.0",
    target: "gfx90a",
    file: "neighbours.ll",
    pass: "AMDGPU Promote Alloca",
    function: "neighbours",
    assertion: {
      site: "lib/IR/Instructions.cpp:3045",
      signature: "static llvm::CastInst* llvm::CastInst::Create(llvm::Instruction::CastOps, llvm::Value*, llvm::Type*)",
      condition: 'castIsValid(op, S, Ty) && "Invalid cast!"',
    },
    frames: [
      "promoteAllocaUserToVector(llvm::Instruction*, llvm::DataLayout const&, llvm::FixedVectorType*)",
      "(anonymous namespace)::AMDGPUPromoteAllocaImpl::tryPromoteAllocaToVector(llvm::AllocaInst&)",
    ],
  }),
)}`,
    comments: [
      {
        author: "sample-triager",
        body: "Pointer elements need `inttoptr`, and we used a bitcast. Works with ROCm 7.2.1.",
      },
    ],
    closed: { reason: "fixed", fixedInRocm: "7.2.1" },
  },
];
