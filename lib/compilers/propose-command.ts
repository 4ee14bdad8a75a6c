import { processorId } from "@/lib/catalog/targets";
import { FILE, wordsIn } from "./arguments/options";
import { filterArguments } from "./filter-arguments";
import { declaredProcessors } from "./ir-text";
import { HEAD_BYTES, isSource, sourceLanguage } from "./languages";
import { type Clues, proposeForIr, proposeForSource } from "./propose-options";
import { commandIn, runLineCommand, scriptCommands } from "./read-commands";
import { targetsIn, withTargetPlaceholder } from "./target-arguments";
import type { Command, DroppedArgument, InputFile } from "./types";

export { formatCommand, parseCommandLine } from "./command-line";
export { targetsIn, withTargetPlaceholder } from "./target-arguments";

export interface Hints {
  file: InputFile;
  /** The text of the crash script that clang wrote with the file. */
  script: string | null;
  dump: { command: string | null; tool: string | null; targets: string[]; optLevel: string | null };
}

export interface Proposal extends Command {
  /** None if nothing tells which back end the file is for. */
  targets: string[];
  /** What the allow-list took from the command that it follows. */
  dropped: DroppedArgument[];
}

/** Known to every LLVM since 13. */
const DEFAULT_TARGETS = { amd: "gfx90a", nvidia: "sm_80" };
const FOR_NVIDIA = /target triple = "nvptx|llvm\.nvvm\.|__nvvm_|\bptx_kernel\b/;

/** IR has its attributes last. */
function endsOf({ bytes }: InputFile): string {
  const tail = Math.max(HEAD_BYTES, bytes.length - 16 * HEAD_BYTES);
  return bytes.toString("latin1", 0, HEAD_BYTES) + bytes.toString("latin1", tail);
}

/** The command most likely to show the failure again, on any version. Nothing in the hints is ever run. */
export function proposeCommand({ file, script, dump }: Hints): Proposal {
  const language = sourceLanguage(file.name, file.bytes) ?? "c++";
  const text = language === "bitcode" ? "" : endsOf(file);
  const scripted = scriptCommands(script ?? "");
  const others = [commandIn(dump.command ?? ""), runLineCommand(text)].filter((command) => command !== null);
  const fits = ({ tool }: Command): boolean => (tool === "clang") === isSource(language);
  const chosen = scripted.driver ?? scripted.job ?? others.find(fits) ?? others[0];
  const hint = chosen ? filterArguments(chosen) : null;
  const job = scripted.job && filterArguments(scripted.job);

  const hinted = hint ? targetsIn(hint) : [];
  // A report's targets have lost their features, such as xnack+.
  const reported = dump.targets.map((target) => hinted.find((name) => processorId(name) === target) ?? target);
  const named = [job ? targetsIn(job) : [], reported, hinted, declaredProcessors(text)];
  const found = named
    .map((names) => names.filter((name) => processorId(name) !== null))
    .find((names) => names.length > 0);
  const isForNvidia = language === "cuda" || FOR_NVIDIA.test(text) || hint?.args.some((word) => word.includes("nvptx"));
  const targets = found ?? (language === "bitcode" ? [] : [isForNvidia ? DEFAULT_TARGETS.nvidia : DEFAULT_TARGETS.amd]);

  const clues: Clues = { language, text, hint, job, target: targets[0] ?? "", optLevel: dump.optLevel };
  const isForOpt = language !== "mir" && (hint?.tool ?? dump.tool) === "opt";
  const tool = isSource(language) ? "clang" : isForOpt ? "opt" : "llc";
  const options = tool === "clang" ? proposeForSource(clues) : proposeForIr(tool, clues);
  const { args } = filterArguments(withTargetPlaceholder({ tool, args: wordsIn(options) }));
  return { tool, args: [...args.filter((word) => word !== FILE), FILE], targets, dropped: hint?.dropped ?? [] };
}
