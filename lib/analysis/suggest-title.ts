import type { Facts } from "./types";

const MAX_LENGTH = 120;
const MIN_MESSAGE_LENGTH = 40;

function shorten(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).trimEnd()}…`;
}

/** LLVM writes `condition && "explanation"`, and the explanation makes the better title. */
function assertionWords(condition: string): string {
  return /&&\s*"(.{3,300})"\)?$/.exec(condition)?.[1] ?? condition;
}

/** Addresses, node numbers and operands differ from run to run and say nothing in a title. */
function messageWords(message: string): string {
  const node = /^Cannot select: (?:0x[\da-f]+|t\d+): (\S+) = ([\w:]+)/.exec(message);
  if (node) return `Cannot select ${node[2]} (${node[1]})`;
  return message.replace(/ \(Agent handle: \w+\)| ?\b(?:on address )?0x[\da-f]{6,}\b/g, "").replace(/\.$/, "");
}

function nameFailure({ kind, message, tool }: Facts, room: number): string | null {
  const words = (text: string, taken: number): string => shorten(text, Math.max(room - taken, MIN_MESSAGE_LENGTH));
  switch (kind) {
    case null:
      return null;
    case "assertion":
      return message ? `Assertion "${words(assertionWords(message), 12)}"` : "Assertion failure";
    case "unreachable":
      return message ? `UNREACHABLE "${words(message, 14)}"` : "UNREACHABLE executed";
    case "verifier":
      return message ? `Verifier error "${words(message, 17)}"` : "Verifier error";
    case "signal":
      return `${tool ?? "Compiler"} ${/^segm|segv/i.test(message ?? "") ? "segfaults" : "crashes"}`;
    default:
      return message ? words(messageWords(message), 0) : null;
  }
}

/** What failed, where and on which GPU; null when there is no failure to name. */
export function suggestTitle(facts: Facts): string | null {
  const place = facts.pass ?? facts.topFrame?.replace(/^llvm::/, "");
  const unsaid = facts.targets.filter((target) => !facts.message?.slice(0, MIN_MESSAGE_LENGTH).includes(target));
  const targets = unsaid.length > 3 ? `${unsaid.length} targets` : unsaid.join(", ");
  const context = `${place ? ` in ${shorten(place, 50)}` : ""}${targets ? ` on ${targets}` : ""}`;
  const failure = nameFailure(facts, MAX_LENGTH - context.length);
  return failure && shorten(failure + context, MAX_LENGTH);
}
