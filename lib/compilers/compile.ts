import { formatCommand } from "./command-line";
import { CRASH_SIGNALS } from "./crash-signals";
import { argumentsOf, invoke } from "./invocation";
import { judge } from "./judge";
import { prepare } from "./prepare";
import { findUnknownIntrinsic } from "./probes";
import type { Exit, SandboxOptions } from "./sandbox";
import { isTargetName } from "./target-arguments";
import type { Compilation, CompileResult, RunOutcome, Toolchain } from "./types";

function withLine(output: string, line: string | null | undefined): string {
  return line ? `${output}${output === "" || output.endsWith("\n") ? "" : "\n"}${line}\n` : output;
}

/** What a terminal would have shown. The database takes no NUL. */
export function transcriptOf({ output, status }: Exit): string {
  return withLine(output.replaceAll("\0", "\ufffd"), CRASH_SIGNALS.get(status - 128));
}

/** Runs one command on one toolchain for one target. Rejects when aborted, and when the sandbox does not start. */
export async function compile(
  toolchain: Toolchain,
  compilation: Compilation,
  options: SandboxOptions,
): Promise<CompileResult> {
  const { tool, target } = compilation;
  const notRun = (outcome: RunOutcome, summary: string): CompileResult => ({
    outcome,
    summary,
    commandLine: tool,
    output: `${summary}\n`,
    caveat: null,
    milliseconds: 0,
  });
  if (!isTargetName(target)) return notRun("unsupported-target", "The target is not the name of a processor.");
  if (!toolchain.tools.includes(tool)) return notRun("rejected-input", `${toolchain.name} has no ${tool}.`);

  const invocation = await prepare(toolchain, compilation, options);
  const start = performance.now();
  const exit = await invoke(invocation, options);
  const milliseconds = Math.round(performance.now() - start);
  const { outcome, summary } = await judge(invocation, exit, options);
  const intrinsic = ["ok", "fails"].includes(outcome) && (await findUnknownIntrinsic(invocation, options));
  const ending = CRASH_SIGNALS.get(exit.status - 128) ?? `${tool} exited with status ${exit.status}.`;
  let output = withLine(transcriptOf(exit), outcome === "timeout" ? summary : null);
  if (invocation.isRetargeted)
    output = withLine(
      output,
      "Icebox set the file's target-cpu attributes to this target, and cleared its target-features.",
    );
  return {
    outcome,
    commandLine: formatCommand({ tool, args: argumentsOf(invocation) }),
    output: output === "" && outcome !== "ok" ? `${ending}\n` : output,
    summary: outcome === "ok" ? null : (summary?.replaceAll("\0", "\ufffd").toWellFormed() ?? ending),
    caveat: intrinsic ? `${toolchain.name} does not know ${intrinsic}, and took it for an ordinary function.` : null,
    milliseconds,
  };
}
