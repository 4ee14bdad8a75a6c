import { isAllowed } from "./arguments/is-allowed";
import { dialectOf, FILE, hasOption, lacksValue, type Option, optionsOf, spell, wordsIn } from "./arguments/options";
import { reasonToDrop } from "./arguments/reasons";
import { hasSourceExtension } from "./languages";
import type { Command, DroppedArgument } from "./types";

const NEXT_COMMAND = /^(?:\|[|&]?|&&?|;)$/;
/** Where input comes from and output goes is set when the command runs. */
const REDIRECTION = /^(?:-o$|-o=|-output(?:=|$)|\d?>|<$)/;
const JOINED_OUTPUT = /^-o(?!ffload|pt-|bj|penmp|paque)./;
const STOPS_BEFORE_LINKING = /^-(?:S|c|fsyntax-only)$/;
const CC1_ACTION = /^-(?:S|fsyntax-only|emit-(?:obj|llvm|llvm-bc|codegen-only))$/;

/** An option as it was written, and what the compiler will make of it. */
interface Entry {
  written: Option[];
  isAllowed: boolean;
}

/** A -cc1 flag and its value come behind one -Xclang each, and stand or fall together. */
function entryAt(command: Command, option: Option, next: Option | undefined): Entry {
  const dialect = dialectOf(command);
  const innerOf = (each?: Option): string | undefined => each && /^-Xclang=(.*)$/s.exec(spell(each))?.[1];
  const inner = innerOf(option);
  if (dialect !== "driver" || inner === undefined) {
    return { written: [option], isAllowed: !lacksValue(command, option) && isAllowed(option, dialect) };
  }
  if (!lacksValue(command, [inner])) return { written: [option], isAllowed: isAllowed([inner], "cc1") };
  const value = innerOf(next);
  if (!next || value === undefined) return { written: [option], isAllowed: false };
  return { written: [option, next], isAllowed: isAllowed([inner, value], "cc1") };
}

function findInput(options: Option[]): Option | undefined {
  const isWord = ([word, value]: Option): boolean => value === undefined && /^(?:[^-@<>]|-$)/.test(word);
  const words = options.filter(isWord);
  // After a bare flag, a word may be the value of that flag.
  const followsFlag = (index: number): boolean => /^-[^=]*$/.test(options[index - 1]?.join("=") ?? "");
  return (
    words.find(([word]) => word === FILE) ??
    words.findLast(([word]) => hasSourceExtension(word) || word === "-" || word === "%s") ??
    options.findLast((option, index) => isWord(option) && !REDIRECTION.test(option[0]) && !followsFlag(index))
  );
}

/** Keeps what the allow-lists know, with one {file} and no output. Filtering again changes nothing. */
export function filterArguments(command: Command): Command & { dropped: DroppedArgument[] } {
  const dialect = dialectOf(command);
  const end = command.args.findIndex((word) => NEXT_COMMAND.test(word));
  const args = command.args.slice(dialect === "cc1" ? 1 : 0, end < 0 ? undefined : end);
  const options = optionsOf({ tool: command.tool, args });
  const input = findInput(options);
  const kept: Option[] = dialect === "cc1" ? [["-cc1"]] : [];
  const dropped: DroppedArgument[] = [];

  for (let option = options.shift(); option; option = options.shift()) {
    const spelled = spell(option);
    if (option === input) kept.push([FILE]);
    if (option === input || spelled === FILE || REDIRECTION.test(spelled)) continue;
    if (command.tool === "clang" && JOINED_OUTPUT.test(option[0])) continue;
    const entry = entryAt(command, option, options[0]);
    options.splice(0, entry.written.length - 1);
    if (entry.isAllowed) kept.push(...entry.written);
    else dropped.push({ argument: wordsIn(entry.written).join(" "), reason: reasonToDrop(spelled) });
  }
  if (end >= 0)
    dropped.push({ argument: command.args.slice(end).join(" "), reason: "There is no shell: one command runs." });

  const action = dialect === "cc1" ? CC1_ACTION : STOPS_BEFORE_LINKING;
  if (command.tool === "clang" && !hasOption(kept, action)) kept.push(["-S"]);
  if (!input) kept.push([FILE]);
  return { tool: command.tool, args: wordsIn(kept), dropped };
}
