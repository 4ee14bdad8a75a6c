import { formatCommand, toolOf, wordsOf } from "./command-line";
import type { Command, Tool } from "./types";

const MAX_PIPELINES = 200;
const MAX_STAGES = 8;

/** The compiler's part of a line that a log, a script or a test holds. */
export function commandIn(line: string): Command | null {
  const words = wordsOf(line);
  const start = words.findIndex((word) => toolOf(word) !== null || /^%clang|(?:^|[/.])lld(?:-\d+)?$/.test(word));
  const [program, args] = [words[start], words.slice(start + 1)];
  if (program === undefined) return null;
  if (program.startsWith("%")) return { tool: "clang", args: program === "%clang_cc1" ? ["-cc1", ...args] : args };
  const tool = toolOf(program);
  if (tool) return { tool, args };
  // The linker runs the back end, and is given its flags in these two ways.
  const forwarded = args.flatMap((word, index) => {
    const flag = args[index - 1] === "-mllvm" ? word : /^--?plugin-opt=(.+)/.exec(word)?.[1];
    return flag ? [flag.replace(/^-*/, "-")] : [];
  });
  return { tool: "llc", args: [...forwarded, "-filetype=obj"] };
}

/** Of the first shell pipeline in which this tool is one of several compilers, the other compilers' commands. */
export function otherStages(text: string, tool: Tool): string[] {
  const lines = text.replace(/\\\r?\n/g, " ").split(/[\n`]|&&|\|\|| ; /);
  for (const line of lines.filter((each) => each.includes("|")).slice(0, MAX_PIPELINES)) {
    // A row of a Markdown table starts with the same sign.
    if (line.trimStart().startsWith("|")) continue;
    const stages = line.split("|", MAX_STAGES).flatMap((part) => commandIn(part) ?? []);
    const own = stages.findLast((stage) => stage.tool === tool);
    if (own && stages.length > 1) return stages.filter((stage) => stage !== own).map(formatCommand);
  }
  return [];
}

/** The driver's arguments suit any version, where the -cc1 line suits one. But only that says which job crashed. */
export function scriptCommands(script: string): { driver: Command | null; job: Command | null } {
  const driverArgs = /^# Driver args: (.*)$/m.exec(script)?.[1];
  const last = script.split(/\r?\n/).findLast((line) => /^\s*[^#\s]/.test(line));
  return { driver: driverArgs ? { tool: "clang", args: wordsOf(driverArgs) } : null, job: commandIn(last ?? "") };
}

/** The command of a lit test's first RUN line, with the lines that continue it. */
export function runLineCommand(text: string): Command | null {
  const line = /^[ \t]{0,8}(?:;|#|\/\/) ?RUN: ((?:.*\\\r?\n){0,20}.*)/m.exec(text)?.[1] ?? "";
  return commandIn(line.replace(/\\\r?\n.*?RUN:/g, " "));
}
