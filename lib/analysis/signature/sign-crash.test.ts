import { expect, test } from "vitest";
import { analyze } from "../analyze";
import { signatureOf, signCrashes } from "./sign-crashes";
import { contradict } from "./traits";

function sign(text) {
  const analysis = analyze(`$ llc a.ll\n${text}`);
  return signCrashes(analysis.crashes, analysis)[0];
}

function isSame(first, second) {
  const [a, b] = [sign(first), sign(second)];
  const shared = a.signatures.filter(({ id }) => b.signatures.some((other) => other.id === id));
  return shared.some(({ isSpecific }) => isSpecific) && !contradict(a.traits, b.traits);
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
  ["a silent crash on one kernel", dump(GREEDY, [], "stencil_3d"), dump(GREEDY, [], "stencil_3d")],
])("the same crash is known across %s", (_, a, b) => {
  expect(isSame(a, b)).toBe(true);
});

test.each([
  ["operations", select("t5: f64 = fcos t4") + AMD, select("t5: f64 = fsin t4") + AMD],
  ["back ends", select("t5: f64 = fcos t4") + AMD, select("t5: f64 = fcos t4") + NVIDIA],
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
  "error: ran out of registers during register allocation",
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
