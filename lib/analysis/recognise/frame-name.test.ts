import { expect, test } from "vitest";
import { frameName } from "./frame-name";

test.each([
  ["llvm::SDValue const* llvm::find<llvm::SDValue, 4u>(llvm::SDValue) const", "llvm::find"],
  ["(anonymous namespace)::DAGCombiner::visit(llvm::SDNode*) (.part.0)", "DAGCombiner::visit"],
  ["llvm::SmallVector<int>::operator[](unsigned long)", "llvm::SmallVector::operator[]"],
  ["bool llvm::operator< <int>(A<int>, A<int>)", "llvm::operator<"],
  ["llvm::Pass::run(int)::$_0::operator()(int) const", "llvm::Pass::run::$_0::operator()"],
  ["decltype(auto) llvm::cast<llvm::Instruction, llvm::Value>(llvm::Value*)", "llvm::cast"],
  ["llvm::Use::~Use()", "llvm::Use::~Use"],
  ["lowerKill (this=0x7fff, MI=...)", "lowerKill"],
  ["_ZN4llvm5Value4dumpEv.cold.1", "llvm::Value::dump"],
  [
    "<rustc_codegen_llvm::Builder as rustc_codegen_ssa::Methods>::store::h0123456789abcdef",
    "rustc_codegen_llvm::Builder::store",
  ],
  ["?? ()", null],
])("%s is %s", (symbol, name) => {
  expect(frameName(symbol)).toBe(name);
});
