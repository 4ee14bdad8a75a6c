import { expect, test } from "vitest";
import { analyze } from "../analyze";
import { signatureOf, signCrashes } from "./sign-crashes";
import { contradict } from "./traits";

function signAll(text) {
  const analysis = analyze(text.startsWith("$ ") ? text : `$ llc a.ll\n${text}`);
  return signCrashes(analysis.crashes, analysis);
}

const sign = (text) => signAll(text)[0];

function agree(a, b) {
  const shared = a.signatures.filter(({ id }) => b.signatures.some((other) => other.id === id));
  return shared.some(({ isSpecific }) => isSpecific) && !contradict(a.traits, b.traits);
}

function isSame(first, second) {
  const [ours, theirs] = [signAll(first), signAll(second)];
  expect(Math.min(ours.length, theirs.length)).toBeGreaterThan(0);
  return ours.some((a) => theirs.some((b) => agree(a, b)));
}

const dump = (pass, frames = [], name = "k") =>
  [
    "\nStack dump:",
    `0.\tRunning pass '${pass}' on function '@${name}'`,
    ...["llvm::sys::PrintStackTrace", ...frames].map((frame, index) => ` #${index} 0x000055d1c0a1b2c8 ${frame}(int)`),
  ].join("\n");
const assertion = (site, condition) => `llc: /src/${site}: void f(): Assertion \`${condition}' failed.`;
const select = (node) => `LLVM ERROR: Cannot select: ${node}`;
const AMD = dump("AMDGPU DAG->DAG Pattern Instruction Selection");
const NVIDIA = dump("NVPTX DAG->DAG Pattern Instruction Selection");
const INDEX = assertion("SmallVector.h:294", "idx < size()");
const LIBCALL = "LLVM ERROR: unsupported libcall legalization";
const GREEDY = "Greedy Register Allocator";
const NO_REGISTERS = "error: ran out of registers during register allocation";
const ORDERING = "error: <unknown>:0:0: in function publish void (ptr): Unsupported atomic ordering for this fence";
const UNREACHABLE = "UNREACHABLE executed at /src/SIInstrInfo.cpp:812!";
const LONG = `LLVM ERROR: the dialect was not loaded, ${"so the attribute cannot be made and ".repeat(5)}nothing runs`;
const missing = (...names) => names.map((name) => `ld.lld: error: undefined hidden symbol: ${name}`).join("\n");
const overflow = (size, name) => `error: stack frame size (${size}) exceeds limit (131056) in function '${name}'`;
const julia = (callee) =>
  `ERROR: InvalidIRError: compiling MethodInstance for step!(::Vector) resulted in invalid LLVM IR
Reason: unsupported call to an unknown function (call to ${callee})`;
const undefinedRegister = (name) => `*** Bad machine code: Using an undefined physical register ***
- function:    ${name}
- instruction: $vgpr0 = V_MOV_B32_e32 $vgpr1`;

test.each([
  ["node numbers and flags", select("t5: f64 = fcos t4"), select("0x55aa10: f64 = fcos afn # D:1 0x55aa20") + AMD],
  ["a node's new namespace", select("t5: i64 = SETCC t1, t2"), select("t9: i64 = AMDGPUISD::SETCC t3, t4")],
  [
    "the two selectors",
    select("intrinsic %llvm.amdgcn.sdot4") + AMD,
    `LLVM ERROR: cannot select: %4:vgpr(s32) = G_INTRINSIC intrinsic(@llvm.amdgcn.sdot4), %1${dump("InstructionSelect")}`,
  ],
  [
    "a rewording and the user's names",
    "error: <unknown>:0:0: in function blur void (ptr): illegal SGPR to VGPR copy",
    "error: <unknown>:0:0: in function scan i32 (i32): illegal VGPR to SGPR copy",
  ],
  [
    "a rewritten condition",
    assertion("SplitKit.cpp:10", 'A && "Range is not live here"'),
    assertion("SplitKit.cpp:99", 'B->ok() && "Range is not live here"') + dump(GREEDY),
  ],
  [
    "a build without assertions",
    INDEX + dump(GREEDY, ["llvm::SmallVectorBase::at", "llvm::SplitEditor::finish"]),
    dump(GREEDY, ["llvm::SplitEditor::finish"]),
  ],
  ["an opcode's spellings", select("t5: f32 = ATOMIC_LOAD_FMAX t1"), select("t5: f32 = AtomicLoadFMax t1")],
  [
    "the linker's prefix",
    "<unknown>:0: error: table: unsupported initializer for address space",
    "ld.lld: error: <unknown>:0: pool: unsupported initializer for address space",
  ],
  [
    "an error and the crash that follows it",
    ORDERING,
    `${ORDERING}\nLLVM ERROR: Not supported instr: <MCInst 9>${AMD}`,
  ],
  ["the order of missing symbols", missing("__ocml_sin_f32", "__ocml_cos_f32"), missing("__ocml_cos_f32")],
  ["an UNREACHABLE without its message", `Bad spill size\n${UNREACHABLE}`, `it ends with\n${UNREACHABLE}`],
  ["a long message that was cut", LONG, LONG.slice(0, 170)],
  ["the amounts of one kernel", overflow(140000, "solve<float, 4>"), overflow(140064, "solve<float, 4>")],
  ["runs on one file", `$ llc tile-sort.ll\n${NO_REGISTERS}`, `$ llc -O1 /src/tile-sort.ll -o a.o\n${NO_REGISTERS}`],
  [
    "the lines of a header that is no container",
    assertion("SIMachineFunctionInfo.h:90", 'Reg && "Stack pointer was never chosen"'),
    assertion("SIMachineFunctionInfo.h:95", 'Reg && "Stack pointer was never chosen"'),
  ],
  [
    "versions that reject one constraint",
    "error: invalid operand for inline asm constraint 'J'",
    "ld.lld: error: invalid operand for inline asm constraint 'J'",
  ],
  [
    "one build with and without a symbolizer",
    `Stack dump:\n${[0, 1, 2].map((n) => `#${n} 0x00007f00000a000${n} (/lib/libLLVM.so+0xa000${n})`).join("\n")}
#3 0x00007f00000b0010 llvm::SelectionDAG::LegalizeTypes() (/lib/libLLVM.so+0xb0010)`,
    `Stack dump:\n${[0, 1, 2].map((n) => `/lib/libLLVM.so(+0xa000${n})[0x7e00000a000${n}]`).join("\n")}
/lib/libLLVM.so(_ZN4llvm12SelectionDAG13LegalizeTypesEv+0x10)[0x7e00000b0010]`,
  ],
  ["a silent crash on one kernel", dump(GREEDY, [], "stencil_3d"), dump(GREEDY, [], "stencil_3d")],
])("the same crash is known across %s", (_, a, b) => {
  expect(isSame(a, b)).toBe(true);
});

test.each([
  ["operations", select("t5: f64 = fcos t4") + AMD, select("t5: f64 = fsin t4") + AMD],
  ["back ends", select("t5: f64 = fcos t4") + AMD, select("t5: f64 = fcos t4") + NVIDIA],
  [
    "missing symbols",
    "ptxas fatal   : Unresolved extern function 'erf'",
    "ptxas fatal   : Unresolved extern function 'free'",
  ],
  ["kernels over one limit", overflow(140000, "solve"), overflow(150000, "render")],
  ["files that run out of registers", `$ llc tile-sort.ll\n${NO_REGISTERS}`, `$ llc ray-march.ll\n${NO_REGISTERS}`],
  ["reasons for invalid Julia IR", julia("jl_f_tuple"), julia("jl_f_getfield")],
  [
    "kernels with one instruction in the verifier's way",
    undefinedRegister("blur_rows"),
    undefinedRegister("scan_tile"),
  ],
  [
    "operand types",
    select("t5: i32 = fp_to_sint t4\n  t4: f16 = bitcast t3"),
    select("t5: i32 = fp_to_sint t4\n  t4: bf16 = bitcast t3"),
  ],
  [
    "address spaces",
    select("t5: i32,ch = load<(load (s32) from %ir.p, addrspace 1)> t0"),
    select("t5: i32,ch = load<(load (s32) from %ir.p, addrspace 7)> t0"),
  ],
  [
    "callers of one generic assertion",
    INDEX + dump("SI Fold Operands", ["llvm::SIFoldOperands::foldCopy"]),
    INDEX + dump("SI Fold Operands", ["llvm::SIFoldOperands::tryFoldClamp"]),
  ],
  [
    "assertions in one function",
    assertion("SplitKit.cpp:10", 'A && "Range is not live here"') + dump(GREEDY, ["llvm::SplitEditor::finish"]),
    assertion("SplitKit.cpp:20", 'B && "Value was mapped twice"') + dump(GREEDY, ["llvm::SplitEditor::finish"]),
  ],
  [
    "instructions that the assembler rejects",
    "<inline asm>:1:2: error: invalid instruction\nv_frob_b32 v0",
    "<inline asm>:1:2: error: invalid instruction\ns_wobble 3",
  ],
])("different %s are kept apart", (_, a, b) => {
  expect(isSame(a, b)).toBe(false);
});

test.each([
  INDEX,
  LIBCALL + AMD,
  dump(GREEDY),
  dump(GREEDY, ["llvm::RegAllocBase::allocatePhysRegs"], "test_kernel"),
  "Segmentation fault (core dumped)",
  "RuntimeError: Engine core initialization failed",
  NO_REGISTERS,
  `$ llc reduced.ll\n${NO_REGISTERS}`,
  "error: <unknown>:0:0: in function k void (): intrinsic not supported on subtarget",
  "a.mlir:3:1: error: 'func.func' op failed to bufferize",
  'Error: Internal Compiler Error (codegen): "there was an error in verifying the lgenfe output!"',
  "Memory access fault by GPU node-2 (Agent handle: 0x21b7a90) on address 0x1b0620c000.",
])("a generic failure does not even claim its own copy: %s", (text) => {
  expect(isSame(text, text)).toBe(false);
});

test("a signature has a readable name and an id that stored links can rely on", () => {
  expect(sign(select("t5: f64 = fcos t4") + AMD).signatures[0]).toEqual({
    id: "64a79a6c2f99d8",
    name: "Cannot select fcos (f64) for AMDGPU",
    isSpecific: true,
  });
});

test("the leading signature does not depend on the kernel's name, and no failure has none", () => {
  const [a, b] = ["stencil_3d", "reduce_rows"].map((name) => signatureOf(analyze(dump(GREEDY, [], name))));
  expect(a).toMatch(/^[\da-f]{14}$/);
  expect(b).toBe(a);
  expect(signatureOf(analyze("The result is wrong on gfx90a"))).toBeNull();
});
