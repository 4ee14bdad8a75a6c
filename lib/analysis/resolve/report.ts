import type { Command } from "../recognise/commands";
import type { Segment } from "../segment/segment";
import type { Symptom } from "../types";
import type { ResolvedCrash } from "./crashes";

/** What is known of a text before its targets and versions are chosen. */
export interface Report {
  segments: Segment[];
  commands: Command[];
  /** The failure that the facts describe. */
  crash: ResolvedCrash | undefined;
  /** The lines of that failure. */
  crashLines: Set<Segment>;
  /** The command that the author or the build ran. The dump's own is `crash.command`. */
  typedCommand: Command | null;
  /** Lines that show a run that went well. */
  workingLines: Set<Segment>;
  symptom: Symptom | null;
}

export function isWithin(command: Command | null | undefined, line: Segment, index: number): boolean {
  return command?.line === line && index >= command.start && index < command.end;
}
