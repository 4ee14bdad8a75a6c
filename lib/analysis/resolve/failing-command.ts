import type { Command } from "../recognise/commands";
import type { ResolvedCrash } from "./crashes";

/** Programs that start others, and so may be the command behind another tool's failure. */
const DRIVER = /^(?:clang|flang|hip|hcc|nvc|acpp|syclcc|icpx|dpcpp|mpi|CC|cc|c\+\+|ftn|rustc|gcc|gfortran)/;

/** The command that the author or the build ran, which may have started the program that crashed. */
export function resolveTypedCommand(commands: Command[], crash: ResolvedCrash | undefined): Command | null {
  const tool = crash?.tool?.value;
  const possible = commands.filter(
    (command) =>
      command.outcome !== "works" &&
      command.outcome !== "aside" &&
      (!tool || command.tool.name === tool || DRIVER.test(command.tool.name)),
  );
  const inBody = possible.filter(({ line }) => !line.isTitle);
  const failing = inBody.filter(({ outcome, line }) => outcome === "fails" && line.role !== "prose");
  const ofTool = inBody.filter((command) => command.tool.name === tool && !DRIVER.test(tool));
  const pool = [ofTool, failing, inBody, possible].find((group) => group.length > 0) ?? [];
  if (!crash) return pool.find(({ outcome }) => outcome === "fails") ?? pool[0] ?? null;
  return pool.findLast(({ line }) => line.index <= crash.line.index) ?? pool[0] ?? null;
}
