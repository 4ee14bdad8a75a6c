export interface SelectionFailure {
  /** The operation alone, such as "Cannot select fsin". */
  operation: string;
  /** With its types and address space; null for an intrinsic, whose name says it all. */
  typed: string | null;
}

const VERB = /^(cannot select|unable to (?:legalize|map) instruction):? /i;
const INTRINSIC = /(?:intrinsic[ (][%@]?|= )(llvm\.[\w.]*\w)/;
const DAG_NODE = /^(?:(?:0x[\da-f]+|t\d+): )?([\w,]+) = (?:\w+::)?(\w+)/;
const GENERIC_OPCODE = /\bG_\w+/;
const LOW_LEVEL_TYPE = /(?<=[\w:]\()(?:[spif]\d+|<\d+ x [spif]\d+>)(?=\))/g;

/** Fast-math flags, alignment and operands differ between reports of one missing pattern, and are left out. */
function qualifiers(node: string): string[] {
  const width = /\((?:[\w"() -]* )?(?:load|store)[^%]*? \(([spif]\d+|<\d+ x \w+>)\)/.exec(node)?.[1];
  const space = /, (addrspace \d+)/.exec(node)?.[1];
  const symbol = /= (?:Target)?ExternalSymbol'(\w+)'/.exec(node)?.[1];
  const spaces = /= addrspacecast(\[\d+ -> \d+\])/.exec(node)?.[1];
  return [width, space, symbol, spaces].filter((part) => part !== undefined);
}

function describe(operation: string, details: string[]): SelectionFailure {
  return { operation, typed: `${operation} (${details.join(", ") || "no value"})` };
}

/** Reads what SelectionDAG or GlobalISel had no instruction for. Both name an intrinsic alike. */
export function readSelectionFailure(message: string): SelectionFailure | null {
  const [prefix, words] = VERB.exec(message) ?? [];
  if (!prefix || !words) return null;
  const verb = words.charAt(0).toUpperCase() + words.slice(1).replace(" instruction", "");
  const node = message.slice(prefix.length);

  const intrinsic = INTRINSIC.exec(node)?.[1];
  if (intrinsic) return { operation: `${verb} ${intrinsic}`, typed: null };
  const [, types, opcode] = DAG_NODE.exec(node) ?? [];
  if (types && opcode) {
    const values = types.split(",").filter((type) => type !== "ch" && type !== "glue");
    return describe(`${verb} ${opcode}`, [...values, ...qualifiers(node)]);
  }
  const generic = GENERIC_OPCODE.exec(node)?.[0];
  return generic ? describe(`${verb} ${generic}`, [...new Set(node.match(LOW_LEVEL_TYPE))]) : null;
}
