import { requireMaintainer, type Viewer } from "@/lib/accounts/actor";
import { filterArguments } from "@/lib/compilers/filter-arguments";
import { formatCommand, parseCommandLine, targetsIn, withTargetPlaceholder } from "@/lib/compilers/propose-command";
import type { Command, DroppedArgument, ToolchainInfo } from "@/lib/compilers/types";
import { requireVisibleIssue } from "@/lib/issues/visibility";
import { LIMITS } from "@/lib/limits";
import { parseInput } from "@/lib/parse-input";
import { chooseInput } from "./choose-input";
import type { RunSource } from "./load-input";
import { type HintIds, proposeRun } from "./propose-run";
import { type RunRequest, runRequestSchema } from "./run-request";
import { findOffer } from "./workers";

/** What a request would run. */
export interface RunPlan extends RunSource, Command {
  commandLine: string;
  dropped: DroppedArgument[];
  targets: string[];
  toolchains: ToolchainInfo[];
  /** What to install, when there is no toolchain. */
  problem: string | null;
}

function typedCommand({ command, tool, args }: RunRequest, proposed: Command): Command {
  if (command !== undefined) return parseCommandLine(command);
  const isSameTool = (tool ?? proposed.tool) === proposed.tool;
  return { tool: tool ?? proposed.tool, args: args ?? (isSameTool ? proposed.args : []) };
}

export async function planRunWithHints(
  viewer: Viewer,
  issueNumber: number,
  input: unknown,
): Promise<{ plan: RunPlan; hints: HintIds }> {
  requireMaintainer(viewer, "run a reproducer");
  await requireVisibleIssue(viewer, issueNumber);
  const request = parseInput(runRequestSchema, input);
  const chosen = await chooseInput(viewer, issueNumber, request);
  const proposed = await proposeRun(chosen, request.targets);
  const typed = typedCommand(request, proposed);
  const { dropped, ...filtered } = filterArguments(typed);
  const command = withTargetPlaceholder(filtered);
  const targets = [request.targets, targetsIn(typed), proposed.targets].find((list) => list?.length) ?? [];
  const plan = {
    ...chosen.source,
    ...command,
    commandLine: formatCommand(command),
    dropped: formatCommand(typed) === formatCommand(proposed) ? proposed.dropped : dropped,
    targets: [...new Set(targets)].slice(0, LIMITS.runTargets),
    ...(await findOffer(command.tool)),
  };
  return { plan, hints: proposed.hintsBehind(plan) };
}

export async function planRun(viewer: Viewer, issueNumber: number, input: unknown): Promise<RunPlan> {
  return (await planRunWithHints(viewer, issueNumber, input)).plan;
}
