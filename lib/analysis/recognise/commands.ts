import { anyOf, findAll, sequence } from "../pattern";
import { findCues, type Outcome } from "../prose/cues";
import { outcomeAt } from "../prose/outcome";
import { type Segment, SHELL_PROMPT } from "../segment/segment";
import { readToolName, type ToolName } from "./tool-name";

/** One run of a compiler, as typed or as a build or a crash dump printed it. */
export interface Command {
  line: Segment;
  start: number;
  end: number;
  text: string;
  tool: ToolName;
  outcome: Outcome | null;
}

const MAX_COMMANDS = 2_000;

const COMPILER = anyOf([
  /(?:amd)?clang(?:\+\+|-cl|-linker-wrapper|-offload-bundler|-ocl)?|(?:amd)?flang(?:-new)?|hipcc|hipfc|hcc/,
  /llc|opt|(?:ld\.)?lld|llvm-(?:link|mc|as|spirv|lto2?)|nvcc|ptxas|nvlink|cicc|nvc\+\+|nvfortran/,
  /iree-(?:compile|opt)|[a-z]{2,10}-opt|mlir-translate|rustc|acpp|syclcc|icpx|dpcpp|amdllpc|ldc2|zig|chpl/,
  /gcc|[gc]\+\+|gfortran|CC|cc|ftn|mpi(?:cc|cxx|c\+\+|f90)/,
]);
const FIRST_ARGUMENT = /["']?(?:-{1,2}[A-Za-z#]|<|%s|[\w./\\~$\u00c0-\uffff-]{1,300}\.[a-z][a-z\d]{0,4}\b)/;
const INVOCATION = sequence(
  [
    /(?<![^\s`'"(/\\:>=])/,
    `(${COMPILER.source})`,
    /(?:-\d{1,2}(?:\.\d)?)?(?:\.exe|\.bin|\.bat)?/,
    `(?=["']?,? {1,8}${FIRST_ARGUMENT.source})`,
  ],
  "g",
);
const COMMAND_END = /`|&&|\|| ; | #| 2>/;
/** In a sentence, a command without backticks ends where plain words resume. */
const WORDS_RESUME = /[,.:;)](?: |$)| [A-Za-z']+ [A-Za-z']+(?:[ ,.]|$)| (?:and|or|is|on|with|fails|crashes|works)\b/;
const ONLY_ASKS = /^\S+ +(?:--version|-v|-V|--help|-version)\s*$/;
const IS_MESSAGE = /^\S+ (?:\S+, line \d+;|-cc1 version )/;
const DUMP_ARGUMENTS = /Program arguments:\s{0,8}((?:"[^"]{1,400}"|[A-Z]:[^:]{0,200}?\.exe\b|\S{1,500}))/;
const REPORTED_FAILING =
  /^failed to execute:|Command ['"[].{0,24000}(?:returned non-zero|died with)|^(?:Invoked with|Command failed|Repro command)/;
const RUN_VERDICT = /^\W{0,4}(?:tests? )?(?:(pass(?:ed)?|ok|success)|fail(?:ed|ure)?|mismatch)\b/i;

function commandAt(line: Segment, start: number, end: number, program: string): Command {
  const text = line.text.slice(start, end).trimEnd();
  return { line, start, end: start + text.length, text, tool: readToolName(program), outcome: null };
}

/** The command in a crash dump's first entry. Any program counts here. */
export function readDumpArguments(line: Segment): Command | null {
  const match = DUMP_ARGUMENTS.exec(line.text);
  const program = match?.[1];
  if (!program) return null;
  const start = match.index + match[0].length - program.length;
  return { ...commandAt(line, start, line.text.length, program), outcome: "fails" };
}

function statedOutcome({ line, start, end }: Command, previous: Segment | undefined): Outcome | null {
  if (REPORTED_FAILING.test(line.text) || /^(?:FAILED: |Invoked with:)/.test(previous?.text ?? "")) return "fails";
  if (line.role === "prose") return outcomeAt(line, start, end);
  const comment = / (?:#|\/\/|<-+|-+>|=>) ?(.{1,100})$/.exec(line.text.slice(end, end + 200))?.[1];
  const remark = comment ?? /^(?:#|\/\/) (.{1,100})$/.exec(previous?.text ?? "")?.[1];
  return remark ? (findCues(remark)[0]?.outcome ?? null) : null;
}

function commandsOn(line: Segment, previous: Segment | undefined): Command[] {
  const commands: Command[] = [];
  for (const match of findAll(INVOCATION, line.text)) {
    if (match.index < (commands.at(-1)?.end ?? 0) || commands.length === 8) continue;
    const path = /[^\s`'"(:>=]*$/.exec(line.text.slice(Math.max(match.index - 200, 0), match.index))?.[0] ?? "";
    const isQuoted =
      line.text[match.index - path.length - 1] === '"' && line.text[match.index + match[0].length] === '"';
    const start = match.index - path.length - Number(isQuoted);
    // In CXX=hipcc the compiler is a setting, and the flags after it are another program's.
    if (line.text[start - 1] === "=") continue;
    const rest = line.text.slice(match.index);
    const isInSentence = line.role === "prose" && start > 0 && !line.text.slice(0, start).includes("`");
    const ends = [rest.search(COMMAND_END), isInSentence ? rest.search(WORDS_RESUME) : -1, rest.length];
    const command = commandAt(line, start, match.index + Math.min(...ends.filter((end) => end >= 0)), match[0]);
    if (!ONLY_ASKS.test(command.text) && !IS_MESSAGE.test(command.text))
      commands.push({ ...command, outcome: statedOutcome(command, previous) });
  }
  return commands;
}

/** In a terminal session, PASSED or FAILED judges the command that built the program that was run. */
function judgeByRuns(segments: Segment[], commands: Command[]): void {
  const byLine = new Map<number, Command>(commands.map((command) => [command.line.index, command]));
  const byOutput = new Map<string, Command>();
  let judged: Command | undefined;
  for (const { text, index } of segments) {
    const built = byLine.get(index);
    if (built) {
      judged = built;
      byOutput.set(/ -o ?(?:\.\/)?(\S+)/.exec(built.text)?.[1] ?? "a.out", built);
    } else if (SHELL_PROMPT.test(text)) {
      judged = byOutput.get(/ \.\/(\S+)/.exec(text)?.[1] ?? "");
    } else if (judged && !text.startsWith("FAILED: [") && !/\.o(?:bj)?\b/.test(text)) {
      const verdict = RUN_VERDICT.exec(text);
      if (verdict) judged.outcome ??= verdict[1] ? "works" : "fails";
    }
  }
}

/** Every compiler command outside crash dumps, with what the text says became of it. */
export function findCommands(segments: Segment[]): Command[] {
  const commands: Command[] = [];
  for (const line of segments) {
    if (line.role === "source" || line.role === "frame" || line.text.includes("Program arguments:")) continue;
    commands.push(...commandsOn(line, segments[line.index - 1]));
    if (commands.length >= MAX_COMMANDS) break;
  }
  if (commands.length > 0) judgeByRuns(segments, commands);
  return commands;
}
