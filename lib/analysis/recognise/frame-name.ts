import { demangle } from "../demangle";

const DECORATION =
  /\(anonymous namespace\)::|\{anonymous\}::|`anonymous namespace'::|\[abi:\w{1,20}\]|^(?:non-)?virtual thunk to /g;
const RUST_IMPL = /^<([\w:]{1,200}).{0,400}? as .{1,400}?>(?=::)/;
const OPERATOR =
  /operator ?(?:\(\)|\[\]|<=>|<<=?|>>=?|->\*?|[-+*/%^&|~!=<>,]{1,2}|new(?:\[\])?|delete(?:\[\])?|[a-z_]\w*)/y;
const QUALIFIERS_THEN_SCOPE = /(?: const| &&?)*::/y;
const CLOSERS: Record<string, string> = { "<": ">", "(": ")", "{": "}", "[": "]" };
const MAX_NAME_LENGTH = 300;

function matchAt(pattern: RegExp, text: string, index: number): string | undefined {
  pattern.lastIndex = index;
  return pattern.exec(text)?.[0];
}

/** The index after the bracket that closes the one at `open`. */
function skipBrackets(text: string, open: number): number {
  const opener = text.charAt(open);
  let depth = 0;
  for (let index = open; index < text.length; index++) {
    if (text[index] === opener) depth++;
    else if (text[index] === CLOSERS[opener] && text[index - 1] !== "-" && --depth === 0) return index + 1;
  }
  return text.length;
}

/** A frame's symbol, demangled, without return type, parameters, template arguments and anonymous namespaces. */
export function frameName(symbol: string): string | null {
  const signature = demangle(symbol.replace(/^(_Z[\w$]+)[. @].*/, "$1"))
    .replace(DECORATION, "")
    .replace(RUST_IMPL, "$1");
  let name = "";
  let index = 0;
  while (index < signature.length) {
    const character = signature.charAt(index);
    const operator =
      character === "o" && /(?:^|:)$/.test(name.slice(-1)) ? matchAt(OPERATOR, signature, index) : undefined;
    if (operator) {
      name += operator;
      index += operator.length;
    } else if (character === "<") {
      index = skipBrackets(signature, index);
    } else if (character === "{") {
      const end = skipBrackets(signature, index);
      name += signature.slice(index, end).replace(/\(.*\)/, "");
      index = end;
    } else if (character === "(") {
      // A lambda or local class continues after its function's parameters.
      index = skipBrackets(signature, index);
      const scope = matchAt(QUALIFIERS_THEN_SCOPE, signature, index);
      if (!scope && name !== "decltype") break;
      index += (scope?.length ?? 2) - 2;
    } else if (character === " ") {
      if (/^ ?(?:[([<]|$)/.test(signature.slice(index + 1, index + 3)) && name !== "decltype") {
        if (signature[index + 1] !== "<") break;
      } else name = "";
      index++;
    } else {
      name += character;
      index++;
    }
  }
  const plain = name.replace(/^[*&:]+|::h[\da-f]{16}$|@.*|\.(?:part|cold|isra|constprop|localalias|llvm)\b.*/g, "");
  return /^[A-Za-z_~$#]/.test(plain) ? plain.slice(0, MAX_NAME_LENGTH) : null;
}
