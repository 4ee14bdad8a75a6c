import { spanOf } from "../clean/line";
import type { Finding } from "../evidence";
import type { Report } from "./report";

/** Only clang counts its errors in these words. */
const CLANG_SUMMARY = /^(?:\d+ warnings? and )?\d+ errors? generated/;

/** The program that failed: the one that the failure names, or else the one that was run. */
export function resolveTool({ crash, typedCommand, segments }: Report): Finding<string> | null {
  if (!crash || crash.kind.value === "runtime-fault") return null;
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
  const { tool, line, start, end } = typedCommand;
  return { value: tool.name, span: spanOf(line, start, end), source: "failing command" };
}
