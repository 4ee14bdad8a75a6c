type Rewrite = [pattern: RegExp, replacement: string];

/** Where the failure happened, which some versions put around the message and others leave out. */
const PLACES: Rewrite[] = [
  [/^(?:<unknown>:\d+|\S+:\d+:\d+): /, ""],
  [/^in function \S+ .*?\): /, ""],
  [/ \(in function: .*| in (?:function|kernel) (?:'[^']+'|["@]?[\w$.]+"?)$| in '[^']+'$| at line \d+$/, ""],
  [/^Illegal instruction detected: /, ""],
  [/^[\w$.]+: (?=unsupported |redefinition |symbol )/, ""],
  [/ \[-W[\w,=-]+\]$/, ""],
];

/** What LLVM has reworded between versions. */
const REWORDINGS: Rewrite[] = [
  [/^unsupported library call operation/i, "unsupported libcall legalization"],
  [/^Undefined external symbol "(\w+)"/, "no libcall available for $1"],
  [/^(no libcall available for )f(?=exp|log|pow|sin|cos|tan)/, "$1"],
  [/^Cannot implicitly convert a scalable size.*/, "Invalid size request on a scalable vector"],
  [/^invalid register ("\w+") for llvm\.\w+/, "invalid register name $1"],
  [/^illegal SGPR to VGPR copy/i, "illegal VGPR to SGPR copy"],
  [/^(local memory|stack (?:frame )?size) limit exceeded \((\d+)\).*/i, "$1 ($2) exceeds limit"],
  [/^(local memory|stack (?:frame )?size) \((\d+)\) exceeds limit.*/i, "$1 ($2) exceeds limit"],
  [/^stack size/i, "stack frame size"],
  [/\bcouldn't\b/i, "could not"],
  // The types in a constant expression are the user's, and read differently with typed pointers.
  [/(static initializer: \w+)(?:.*?( addrspace\(\d+\)))?.*/, "$1$2"],
];

/** What changes from one run, program or machine to the next. */
const MASKS: Rewrite[] = [
  [/\b0x[\da-f]{4,}\b/gi, "ADDRESS"],
  [/(?<=^|[\s'"(])(?:[A-Z]:|\.{0,2})[\\/](?:[\w.+@~-]*[\\/])+/g, ""],
  [/@(?!llvm\.)(?:"[^"]*"|[\w$.]+)|(?<!symbol:? ['"]?)\b_Z[\w$.]+/g, "NAME"],
  [/%(?!llvm\.)[\w.]+/g, "%N"],
  [/\b(function|kernel|variable|global|alias|value of) ['"`][^'"`]+['"`]/gi, "$1 NAME"],
  [/\b(call to (?:\w+ )?function|call from graphics shader of function) \S+/gi, "$1 NAME"],
  [/^Symbol \S+ has/, "Symbol NAME has"],
  [/\$?\b([SVA]GPR)\d+(?:_[SVA]GPR\d+)*/gi, "$1"],
  // A quoted processor is what the message is about.
  [/(?<!['"])\b(?:gfx\d[\da-f]*(?:-generic)?|sm_\d+[af]?)\b(?!\+)/g, "TARGET"],
];

function rewrite(message: string, rewrites: Rewrite[]): string {
  return rewrites.reduce((text, [pattern, replacement]) => text.replace(pattern, replacement), message);
}

/** Sizes, counts and line numbers. Single digits stay: they are address spaces and operand positions. */
export function maskNumbers(message: string): string {
  return message.replace(/(?<![\w.])\d{2,}\b/g, "N");
}

/** What is missing or doubled is the defect, so its name stays. */
const ABOUT_SYMBOL = /^(?:undefined (?:\w+ )?(?:symbol|reference)|unresolved extern|duplicate symbol)/i;

/** The message without the function and the line that it stands in. */
export function withoutPlace(message: string): string {
  return rewrite(message, PLACES);
}

/** The message as every report of its failure has it, but for its numbers. */
export function maskMessage(message: string): string {
  const worded = rewrite(withoutPlace(message), REWORDINGS);
  return (ABOUT_SYMBOL.test(worded) ? worded : rewrite(worded, MASKS)).replace(/[\s.!]+$/, "");
}
