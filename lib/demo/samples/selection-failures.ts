import { clangCrash, fenced, llcCrash } from "./format-dump";
import { COSINE_IR, MFMA_IR, QUAD_DIVISION_IR } from "./reproducers";
import type { SampleIssue } from "./sample-issue";

const SELECTION: string = "AMDGPU DAG->DAG Pattern Instruction Selection";
const SELECTION_FRAMES: string[] = [
  "llvm::SelectionDAGISel::CodeGenAndEmitDAG()",
  "llvm::SelectionDAGISel::SelectAllBasicBlocks(llvm::Function const&)",
  "llvm::SelectionDAGISel::runOnMachineFunction(llvm::MachineFunction&)",
];
const CANNOT_SELECT_FRAMES: string[] = [
  "llvm::SelectionDAGISel::CannotYetSelect(llvm::SDNode*)",
  "llvm::SelectionDAGISel::SelectCodeCommon(llvm::SDNode*, unsigned char const*, unsigned int)",
  "llvm::SelectionDAGISel::DoInstructionSelection()",
  ...SELECTION_FRAMES,
];

const MFMA_TITLE: string = "MFMA intrinsic on RDNA3 ends in Cannot select instead of a diagnostic";
const MFMA_ERROR: string = "Cannot select: intrinsic %llvm.amdgcn.mfma.f32.16x16x4f32";

export const SELECTION_FAILURES: SampleIssue[] = [
  {
    title: MFMA_TITLE,
    author: "sample-porter",
    daysAgo: 212,
    labels: ["crash-on-invalid", "confirmed", "good first issue"],
    body: `Our GEMM generator picked the wrong tile shape for a workstation card. That is our mistake, but the compiler should name the missing feature rather than abort.

${fenced(
  llcCrash({
    rocm: "6.4.1",
    target: "gfx1100",
    file: MFMA_IR.name,
    pass: SELECTION,
    function: "tile_product",
    error: MFMA_ERROR,
    frames: CANNOT_SELECT_FRAMES,
  }),
)}`,
    attachments: [MFMA_IR],
    comments: [
      { author: "sample-triager", body: "Same abort on gfx1201 with ROCm 7.1.1. Works on gfx90a with ROCm 7.1.1." },
      {
        author: "sample-maintainer",
        body: "The check belongs in `LowerINTRINSIC_WO_CHAIN`, next to the ones for removed intrinsics. It would make a good first patch, and I can review it.",
      },
    ],
  },
  {
    title: "Attention kernel aborts the compiler on a Radeon RX 6800 XT",
    author: "sample-reporter",
    daysAgo: 47,
    labels: ["crash"],
    body: `The project builds on our cluster. At home I get this:
${clangCrash({
  rocm: "7.1.1",
  target: "gfx1030",
  file: "attention.hip",
  pass: SELECTION,
  function: "_Z13attention_fwdPKfS0_Pfi",
  error: MFMA_ERROR,
  frames: CANNOT_SELECT_FRAMES,
})}
Is my card too old for it?`,
    comments: [
      {
        author: "sample-triager",
        body: "The kernel uses matrix instructions that only Instinct cards have, so it needs another code path on yours. The unfriendly abort is already tracked.",
      },
    ],
    closed: { reason: "duplicate", duplicateOfTitle: MFMA_TITLE },
  },
  {
    title: "Cannot select f64 fcos when the device library is not linked",
    author: "sample-porter",
    daysAgo: 168,
    labels: ["crash-on-valid", "confirmed"],
    body: `Our Fortran front end emits \`llvm.cos.f64\` directly. The single-precision form compiles.

${fenced(
  llcCrash({
    rocm: "6.4.3",
    target: "gfx90a",
    file: COSINE_IR.name,
    flags: "-O2",
    pass: SELECTION,
    function: "phase",
    error: "Cannot select: t14: f64 = fcos t12\n  t12: f64 = bitcast t11\nIn function: phase",
    frames: CANNOT_SELECT_FRAMES,
  }),
)}`,
    attachments: [COSINE_IR],
    comments: [
      {
        author: "sample-maintainer",
        body: "There is no instruction for it. Until we expand it, call `__ocml_cos_f64`.",
      },
      { author: "sample-ci", body: "Still fails on gfx942 with ROCm 7.2.0." },
    ],
  },
  {
    title: "fp128 division: unsupported libcall legalization",
    author: "sample-porter",
    daysAgo: 190,
    labels: ["crash"],
    body: `We compute the last residual of the solver in quad precision.

${llcCrash({
  rocm: "6.3.3",
  target: "gfx906",
  file: QUAD_DIVISION_IR.name,
  flags: "-O1",
  pass: SELECTION,
  function: "residual",
  error: "unsupported libcall legalization",
  frames: [
    "llvm::SITargetLowering::LowerCall(llvm::TargetLowering::CallLoweringInfo&, llvm::SmallVectorImpl<llvm::SDValue>&) const",
    "llvm::DAGTypeLegalizer::SoftenFloatResult(llvm::SDNode*, unsigned int)",
    ...SELECTION_FRAMES,
  ],
})}`,
    attachments: [QUAD_DIVISION_IR],
    comments: [
      {
        author: "sample-maintainer",
        body: "This needs a soft-float library on the device, which we do not plan to ship. Double-double arithmetic gives about 106 bits and would be much faster.",
      },
      { author: "sample-porter", body: "That is enough for us, thanks." },
    ],
    closed: { reason: "wont-fix" },
  },
  {
    title: "Type legalizer cannot widen a three-element bf16 buffer load",
    author: "sample-ci",
    daysAgo: 83,
    labels: ["crash-on-valid", "confirmed"],
    assignee: "sample-maintainer",
    milestone: "ROCm 7.2.1",
    body: `The nightly image-filter suite fails for three-channel input. One, two and four channels pass.

${fenced(
  clangCrash({
    rocm: "7.2.0",
    target: "gfx950",
    file: "resize_rgb.hip",
    pass: SELECTION,
    function: "_Z10resize_rgbPKDF16bPS_ii",
    error: "Do not know how to widen the result of this operator!",
    frames: [
      "llvm::DAGTypeLegalizer::WidenVectorResult(llvm::SDNode*, unsigned int)",
      "llvm::DAGTypeLegalizer::run()",
      ...SELECTION_FRAMES,
    ],
  }),
)}`,
    comments: [
      { author: "sample-maintainer", body: "`v3f16` had custom lowering and `v3bf16` did not. The patch is merged." },
      { author: "sample-ci", body: "Works on gfx950 with ROCm 7.2.1." },
    ],
    closed: { reason: "fixed", fixedInRocm: "7.2.1" },
  },
  {
    title: "GlobalISel cannot legalize an atomic add of <2 x bfloat> in LDS",
    author: "sample-maintainer",
    daysAgo: 26,
    labels: ["crash-on-valid", "confirmed"],
    assignee: "sample-triager",
    milestone: "ROCm 7.14",
    body: `Found while running the histogram tests through the new selector.

${fenced(
  llcCrash({
    rocm: "7.2.1",
    target: "gfx1201",
    file: "histogram.ll",
    flags: "-O2 -global-isel",
    pass: "Legalizer",
    function: "histogram",
    error: "unable to legalize instruction: %7:_(<2 x s16>) = G_ATOMICRMW_FADD %5:_(p3), %6:_ (in function: histogram)",
    frames: ["llvm::Legalizer::runOnMachineFunction(llvm::MachineFunction&)"],
  }),
)}

- [x] Add the legalizer rule
- [ ] Import the selection pattern
- [ ] Cover the returning form in tests`,
  },
  {
    title: "Invalid child number while combining a v_perm out of byte shuffles",
    author: "sample-ci",
    daysAgo: 5,
    labels: ["crash-on-valid", "needs-reduction"],
    body: `The fuzzer hit this 14 times overnight on a build with assertions. The smallest input has 2,300 lines.

${fenced(
  llcCrash({
    rocm: "7.2.1",
    target: "gfx942",
    file: "fuzz-40817.ll",
    pass: SELECTION,
    function: "shuffle_bytes",
    assertion: {
      site: "include/llvm/CodeGen/SelectionDAGNodes.h:1034",
      signature: "const llvm::SDValue& llvm::SDNode::getOperand(unsigned int) const",
      condition: 'Num < NumOperands && "Invalid child # of SDNode!"',
    },
    frames: [
      "calculateByteProvider(llvm::SDValue const&, unsigned int, unsigned int, unsigned int)",
      "llvm::SITargetLowering::performOrCombine(llvm::SDNode*, llvm::TargetLowering::DAGCombinerInfo&) const",
      ...SELECTION_FRAMES,
    ],
  }),
)}`,
  },
];
