import type { Command } from "../recognise/commands";
import { outcomeAt } from "../recognise/outcome";
import type { Outcome } from "../recognise/outcome-cues";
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
  /** The items of a list of what fails. */
  failingLines: Set<Segment>;
  symptom: Symptom | null;
}

export function isWithin(command: Command | null | undefined, line: Segment, index: number): boolean {
  return command?.line === line && index >= command.start && index < command.end;
}

/** What prose says of a mention, in its own sentence or in the heading of its list. */
export function statedOutcome(report: Report, line: Segment, start: number, end: number): Outcome | null {
  return outcomeAt(line.text, start, end) ?? (report.failingLines.has(line) ? "fails" : null);
}
