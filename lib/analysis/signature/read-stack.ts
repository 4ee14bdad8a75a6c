import { anyOf } from "../pattern";
import type { Frame } from "../types";

export interface Stack {
  /** The innermost named frames, less the helpers. */
  names: string[];
  /** The function at fault, if the stack names it. */
  culprit: string | null;
  /** Where the innermost frames stand in the binary. Only one build repeats them. */
  offsets: string[];
}

/** Code that everything calls: when it fails, its caller is at fault. */
const HELPER = anyOf([
  /^(?:std|__gnu_cxx|core|alloc|detail|hashing|PatternMatch|pybind11|nanobind)::|^operator\b|^(?:free|malloc|mem\w+)$/,
  /^(?:Small\w+|Dense\w+|\w*ArrayRef|String(?:Ref|Map\w*)|Twine|AP(?:Int|Float)|BitVector|Optional|FoldingSet\w*)::/,
  /^(?:\w*ilist\w*|\w*[iI]terator\w*|Pointer\w+|IntervalMap\w*|raw_\w+|\w*Allocator\w*Impl|Cast\w+|isa_impl\w*)::/,
  /^(?:(?:dyn_)?cast\w*|isa|DisplayGraph)$/,
  /^(?:Value\w*|Use|User|\w*Type|Constant\w*|Instruction|\w+Inst|BasicBlock|Function|DataLayout|IRBuilder\w*|Attribute\w*)::/,
  /^(?:SDNode|SDValue|SDUse|[EM]VT|LLT|Register|SlotIndex\w*|LiveRange|MCRegister\w*|MCOperand|MCInst)::/,
  /^Machine(?:Operand|Instr\w*|RegisterInfo|BasicBlock|IRBuilder)::|^TargetRegisterInfo::/,
  /^SelectionDAG::(?:get|Insert|Replace|Remove|Create|Find)|^TargetLowering::(?:LowerCallTo|makeLibCall)$|::LowerCall$/,
  /^(?:Op(?:eration|Builder|Operand|Result|State)|Block|Region|RewriterBase|IRObjectWithUseList|StorageUniquer)::/,
]);

/** Code that hands each instruction to its handler, so that unrelated defects all pass through it. */
export const DISPATCHER = anyOf([
  /^SelectionDAGISel::|^SelectionDAG::(?:Legalize\w*|Combine)$|DAGToDAGISel::Select$|::LowerOperation(?:Wrapper)?$/,
  /^DAGTypeLegalizer::\w+(?:Result|Operand|Node)$|^(?:SelectionDAG|Vector)Legalizer?::(?:LegalizeOp|ExpandNode)$/,
  /^(?:DAGCombiner|SelectionDAGBuilder|InstVisitor)::(?:visit|combine|Run)$|^ScheduleDAGSDNodes::EmitSchedule$/,
  /^AsmPrinter::(?:emitFunctionBody|doFinalization|emitGlobalVariable)$|^RegAllocBase::|^MachineVerifier::|::verify$/,
  /^(?:Legalizer|InstructionSelect|PatternApplicator|OperationConverter|OperationLegalizer|OpToOpPassAdaptor)::/,
  /(?:^|::)(?:run(?:On\w+|Impl)?|walk|apply\w+(?:Conversion|Greedily)|callback_fn)$|^_?Py|^i?jl_|^lto::|^lld::/,
]);

const MAX_NAMES = 12;
const OFFSETS = 4;
/** With more unnamed frames above it, a name is only the nearest exported caller. */
const MAX_UNNAMED_ABOVE = 1;

/** Namespaces come and go with the symbolizer, and a pass's class gains a suffix when it is ported. */
function plainName(name: string): string {
  return name.replace(/^(?:llvm|mlir|clang)::/, "").replace(/(?:Impl|Legacy)(?=::)/, "");
}

/** A signal handler without a symbol shows as one unnamed frame above libc's. */
function withoutHandler(frames: Frame[]): Frame[] {
  const first = frames.findIndex(({ role }) => role !== "noise");
  const next = frames[first + 1];
  const isHandler = frames[first]?.name === null && next?.role === "noise" && next.name === null;
  return frames.slice(isHandler ? first + 1 : 0).filter(({ role }) => role !== "noise");
}

/** Callers go by name where they have one: without a symbolizer their offsets count from the symbol. */
function offsetOf({ name, location }: Frame, depth: number): string | undefined {
  return name && depth > 0 ? plainName(name) : /\+(0x[\da-f]+)$/.exec(location ?? "")?.[1];
}

export function readStack(frames: Frame[]): Stack {
  const own = withoutHandler(frames);
  const callers = own.map(({ name }) => name && plainName(name)).filter((name) => name === null || !HELPER.test(name));
  const names = [...new Set(callers.filter((name) => name !== null))].slice(0, MAX_NAMES);
  const [first] = names;
  const isAtFault = first !== undefined && callers.indexOf(first) <= MAX_UNNAMED_ABOVE && !DISPATCHER.test(first);
  const offsets = own.slice(0, OFFSETS).flatMap((frame, depth) => offsetOf(frame, depth) ?? []);
  return { names, culprit: isAtFault ? first : null, offsets: offsets.length === OFFSETS ? offsets : [] };
}
