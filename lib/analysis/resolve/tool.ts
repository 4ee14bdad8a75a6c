import { spanOf } from "../clean/line";
import type { Finding } from "../evidence";
import type { Command } from "../recognise/commands";
import type { Report } from "./report";

/** Only clang counts its errors in these words. */
const CLANG_SUMMARY = /^(?:\d+ warnings? and )?\d+ errors? generated/;
const RUNS_ALONE = /^\S*(?:llc|opt|iree-compile|ptxas)(?:-\d+)? |[ "]-cc1[ "]/;

function toolOfCommand({ tool, line, start, end }: Command): Finding<string> {
  return { value: tool.name, span: spanOf(line, start, end), source: "failing command" };
}

/** The program that failed: the one that the failure names, or else the one that was run. */
export function resolveTool({ crash, typedCommand, segments, symptom }: Report): Finding<string> | null {
  // With no log, a driver's command may as well have built a program that then crashed.
  const isBlamed = (symptom === "crash" || symptom === "compile-error") && RUNS_ALONE.test(typedCommand?.text ?? "");
  if (!crash) return isBlamed && typedCommand ? toolOfCommand(typedCommand) : null;
  if (crash.kind.value === "runtime-fault") return null;
  if (crash.tool) return crash.tool;
  const summary =
    crash.kind.value === "diagnostic"
      ? segments.slice(crash.line.index).find(({ text }) => CLANG_SUMMARY.test(text))
      : undefined;
  if (summary) return { value: "clang", span: spanOf(summary), source: "error message" };
  if (!typedCommand) return null;
  // What fails after the program has been started is the program, not its compiler.
  const ranProgram = segments
    .slice(typedCommand.line.index, crash.line.index)
    .some(({ text }) => /(?:^|[$&] )\.\/[\w.-]+(?: |$)(?!-)/.test(text));
  if (ranProgram && crash.kind.value === "signal") return null;
  return toolOfCommand(typedCommand);
}
