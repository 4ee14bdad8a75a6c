import type { Outcome } from "../prose/cues";
import { outcomeAt } from "../prose/outcome";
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
  /** The items of a list of what fails. */
  failingLines: Set<Segment>;
  symptom: Symptom | null;
}

const MAX_CANDIDATES = 300;
const NAMES_SUCCESS = /\b(?:but|while|whereas|unlike|except|fixed|work(?:s|ed)|fine|ok|passes)\b|, not /i;

/** How many candidates may be gathered before a line is passed over. The failure's own lines find room longest. */
export function roomFor({ crashLines, typedCommand }: Report, line: Segment): number {
  return crashLines.has(line) || typedCommand?.line === line ? 2 * MAX_CANDIDATES : MAX_CANDIDATES;
}

export function isWithin(command: Command | null | undefined, line: Segment, index: number): boolean {
  return command?.line === line && index >= command.start && index < command.end;
}

/** What prose says of a mention, in its own sentence or in the heading of its list. */
export function statedOutcome(report: Report, line: Segment, start: number, end: number): Outcome | null {
  const outcome = outcomeAt(line, start, end);
  // A title is a complaint, often in a program's words, in which "not present" is no success.
  if (line.isTitle && outcome === "works" && !NAMES_SUCCESS.test(line.text)) return null;
  return outcome ?? (report.failingLines.has(line) ? "fails" : null);
}
