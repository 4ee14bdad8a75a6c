import type { Segment } from "../segment/segment";

interface Surroundings {
  message: string;
  line: string;
  above: string[];
  below: string[];
}

const REACH = { above: 8, below: 8, characters: 1000 };
const NODE_ID = /\b(?:0x[\da-f]+|t\d+)\b/g;
const NODE = /^(0x[\da-f]+|t\d+): (\w+)[\w,]* = /;
const OPCODE = /\b[A-Z][A-Z\d]*_\w+/;

function firstGroup(pattern: RegExp, lines: string[]): string | undefined {
  return lines.map((line) => pattern.exec(line)?.[1]).find(Boolean);
}

/** A comparison or a conversion fails for the type that it takes, which only the lines below show. */
function operandType({ message, below }: Surroundings): string | undefined {
  if (!message.startsWith("Cannot select: ")) return undefined;
  const operands = message.match(NODE_ID)?.slice(1) ?? [];
  const [, id = "", type] = NODE.exec(below[0] ?? "") ?? [];
  return operands[0] === id && type !== "ch" ? type : undefined;
}

function machineInstruction({ line, below }: Surroundings): string | undefined {
  if (line.includes("Illegal instruction detected")) return OPCODE.exec(below[0] ?? "")?.[0];
  if (!line.includes("Bad machine code")) return undefined;
  return OPCODE.exec(firstGroup(/^(?:- )?instruction: (.*)/, below.slice(0, 4)) ?? "")?.[0];
}

function assemblerMnemonic({ line, below }: Surroundings): string | undefined {
  return line.includes("error: ")
    ? firstGroup(/^(?:\d+ \| +)?((?:[vs]|ds|buffer|global|flat|scratch|image)_\w+)(?: |$)/, below.slice(0, 4))
    : undefined;
}

function castType({ line }: Surroundings): string | undefined {
  return /\[(?:with )?(?:To|X) = (?:const )?(?:\w+::)*(\w+)/.exec(line)?.[1];
}

/** Builds with assertions print the node before the type legalizer gives up. */
function illegalNode({ message, above }: Surroundings): string | undefined {
  if (!message.startsWith("Do not know how to")) return undefined;
  return firstGroup(/^\w+(?: Op)? #\d+: \w+: ([\w,]+ = [\w.:]+)/, above);
}

/** MLIR names the operation in an error of its own, then repeats the words as a fatal error. */
function mlirOperation({ message, above }: Surroundings, segments: Segment[]): string | undefined {
  if (!message.startsWith("operation ")) return undefined;
  const named = segments.find(({ text }) => text.includes(`' op ${message}`));
  return firstGroup(/'([\w.]+)' op /, named ? [named.text] : above);
}

/** Julia's message names only the kernel. */
function juliaReason({ message, below }: Surroundings): string | undefined {
  return message.startsWith("InvalidIRError") ? firstGroup(/^Reason: (.{1,200})/, below) : undefined;
}

const READERS = [operandType, machineInstruction, assemblerMnemonic, castType, illegalNode, mlirOperation, juliaReason];

/** What a failure is about, where its message leaves that to the lines around it. */
export function readSubject(message: string, { index, text }: Segment, segments: Segment[]): string | null {
  const texts = (start: number, end: number): string[] =>
    segments
      .slice(Math.max(start, 0), end)
      .map((segment) => segment.text.slice(0, REACH.characters))
      .filter(Boolean);
  const surroundings: Surroundings = {
    message,
    line: text.slice(0, REACH.characters),
    above: texts(index - REACH.above, index).reverse(),
    below: texts(index + 1, index + 1 + REACH.below),
  };
  return READERS.map((read) => read(surroundings, segments)).find(Boolean) ?? null;
}
