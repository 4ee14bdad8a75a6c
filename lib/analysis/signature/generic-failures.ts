import { anyOf } from "../pattern";

/** Words that say only that something failed. */
export const EMPTY_MESSAGE = anyOf(
  [
    /^Found \d+ machine code errors|^Broken (?:module|function)|^input module |verification failed|error in verifying|does not verify/,
    /^(?:Segmentation fault|Aborted|Killed|Bus error|Illegal instruction$|ACO ERROR|Ptx assembly aborted)/,
    /^cannot compile inline asm|^failed to (?:run|legalize$|translate|serialize|compile|execute|link|build)/,
    /^unable to execute command|^too many errors|core dumped|(?:command|compilation|build|::run) (?:failed|terminated)/,
    /^cannot select\b|^LLVM Fatal Error while|^(?:an )?(?:unknown|internal(?: compiler)?) error\W*$/,
  ],
  "i",
);

/** Limits that any large program may hit. Only the amount, where there is one, ties two reports together. */
export const RESOURCE_LIMIT =
  /exceed(?:s|ed)(?: the)? limit|limit (?:of \S+ )?exceeded|too much \w+ data|out of (?:resource|memory|registers)/i;

/** Checks that many unrelated defects run into. */
const GENERIC_MESSAGE = anyOf(
  [
    // Containers, casts and accessors.
    /\b(?:idx|index|i|n) ?< ?(?:this->)?(?:size|length)|^!?(?:this->)?empty\(\)|out of (?:range|bounds)|invalid index/,
    /cast(?:_or_null|_if_present)?<\w+>\(\)|dyn_cast on|isa<> used on|^invalid cast|isKnownSentinel/,
    /not a register operand|wrong MachineOperand|invalid child #|_M_is_engaged|^has_?val|^__n < /,
    // The IR's own consistency.
    /uses remain when|still has uses|use_empty\(\)|replaceAllUses|bad signature|bit ?widths must|stack trace entry/,
    /does not dominate|PHI ?node (?:should have|entries)|defs don't dominate/,
    // The machine verifier.
    /undefined physical register|register without a def|illegal (?:virtual|physical) register|incorrect register class/,
    /\blive (?:segment|range|interval|subrange)|killed (?:virtual )?register|register killed|multiple virtual register defs/,
    // Legalization and selection that do not name the operation.
    /^do not know how to|^unsupported libcall legalization|^unable to translate instruction|symbol ""/,
    /^cannot select call$|^not supported instr/,
    // MLIR errors on a whole function or module, and what any unfinished conversion leaves behind.
    /^'(?:\w+\.func|\w+\.module|hal\.executable[\w.]*)' op failed|unrealized_conversion_cast|unresolved materialization/,
    /^failed to infer result type/,
    // Assemblers and parsers.
    /^(?:not a valid operand|invalid instruction|instruction not supported|operands are not valid)/,
    /^(?:expected |unexpected token|unknown token|syntax error|parsing error|invalid record|no such file)/,
  ],
  "i",
);

/** A message made of these alone says that something is unsupported, but not what. */
const VAGUE_WORDS = new Set(
  `invalid illegal unsupported unknown unexpected unhandled unimplemented not yet supported implemented handled
  intrinsic builtin instruction operation operator operand opcode node type argument value expression kind case size
  target subtarget gpu architecture a an the this is of on for in by`.split(/\s+/),
);

export function isGeneric(message: string): boolean {
  const words = message.toLowerCase().split(/[\s.!]+/);
  return GENERIC_MESSAGE.test(message) || words.every((word) => word === "" || VAGUE_WORDS.has(word));
}

/** An assertion in a container or in the core of an IR guards every caller alike. */
export const SHARED_FILE = anyOf([
  /^(?:Small|Dense|String|Interval|Pointer|Indexed|Sparse|Bit|ilist|stl_|AP(?:S?Int|Float))\w*\.\w+$|\.inc$/,
  /^(?:ArrayRef|Casting|Optional|Error|ErrorOr|STLExtras|MathExtras|Alignment|TypeSize|\w+(?:Map|Set|Vector))\.\w+$/,
  /^(?:Instructions?|InstrTypes|Value\w*|Use\w*|Constants|\w*Types?|DataLayout|Metadata|Op(?:eration|Definition)\w*)\.\w+$/,
  /^(?:Machine|MC|Live|Slot|Register|Target|SelectionDAG|Function|Attribute|Builtin|Block|Storage|\w*Support)\w*\.h$/,
]);

/** The wordings, over versions and back ends, for an operation that needs a library function which GPUs lack. */
export const MISSING_LIBCALL =
  /^unsupported libcall|^no libcall available|^undefined external symbol|^cannot select call$/i;

/** Passes so large that failing alike in one says little. */
export const BROAD_PASS =
  /isel|dag->dag|instruction-?select|legalizer|irtranslator|greedy|instcombine|printer|to-?llvm|canonicalizer?$/;
