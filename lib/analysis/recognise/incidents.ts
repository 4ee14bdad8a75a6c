import type { Segment } from "../segment/segment";
import type { FailureKind } from "../types";
import { type Command, readDumpArguments } from "./commands";
import { type Clue, readClues, readListingHead } from "./context-formats";
import { type Failure, readFailure } from "./failures";
import { type RawFrame, readFrame } from "./frame-formats";

/** The lines that one failing run printed. */
export interface Incident {
  failures: Failure[];
  clues: Clue[];
  /** The dump's "Program arguments". */
  command: Command | null;
  stack: (RawFrame & { line: Segment })[];
  /** The line at which a crash dump begins. */
  dump: Segment | null;
  lines: Segment[];
}

const MAX_INCIDENTS = 300;
const MAX_FRAMES = 256;
const DUMP_START =
  /^`{0,3}(?:Stack dump:|PLEASE submit a bug report|Please report issues to \S+ and include the crash)/;
const DUMP_ENTRY = /^\d{1,2}\.\s+Running pass/;
const STACK_START = /^stack backtrace:|^in expression starting at|[Ss]ignal \(?\d+/;
/** Lines that another job may print in the middle of a stack. */
const STACK_GAP = 8;

const CAUSES: readonly FailureKind[] = ["assertion", "unreachable", "verifier", "fatal-error"];

/** True for the failures that name what went wrong inside the compiler. */
export function isCause({ value }: Failure): boolean {
  return CAUSES.includes(value);
}

function opensIncident(current: Incident, failure: Failure): boolean {
  const hasDump = current.dump !== null || current.stack.length > 0;
  if (failure.value === "signal") return false;
  // The verifier lists all that is wrong with a function before it gives up.
  if (failure.value === "verifier" && !hasDump && current.failures.at(-1)?.value === "verifier") return false;
  if (failure.isEcho) return hasDump && isCause(failure);
  if (isCause(failure))
    return (
      hasDump ||
      current.failures.some((earlier) => !earlier.isEcho && (isCause(earlier) || earlier.value !== "diagnostic")) ||
      isDistant(current, failure.line)
    );
  // MLIR reports the failed pipeline after the assertion, and Python adds errors of its own.
  if (hasDump || current.failures.some(isCause)) return isDistant(current, failure.line);
  return current.failures.some((earlier) => !earlier.isEcho);
}

/** Another fenced block or paragraph, with the author's words in between. */
function isDistant({ lines }: Incident, line: Segment): boolean {
  const last = lines.at(-1);
  return last !== undefined && (last.isTitle || line.block - last.block > 1);
}

function newIncident(): Incident {
  return { failures: [], clues: [], command: null, stack: [], dump: null, lines: [] };
}

function addFrame(incident: Incident, frame: RawFrame, line: Segment): void {
  const last = incident.stack.at(-1);
  if (last && frame.number !== null && last.number !== null && frame.number < last.number) {
    // Numbering starts again for another thread, or for a debugger's better view of the same stack.
    if (incident.stack.some(({ name }) => name !== null)) return;
    incident.stack = [];
  }
  if (incident.stack.length < MAX_FRAMES) incident.stack.push({ ...frame, line });
}

/** Groups failure messages, dump entries and frames by the run that printed them. */
export function findIncidents(segments: Segment[]): Incident[] {
  let current = newIncident();
  const incidents = [current];
  const open = (): void => {
    current = newIncident();
    // When full, the latest takes the last place: a crash often ends a long run of errors.
    incidents[Math.min(incidents.length, MAX_INCIDENTS)] = current;
  };
  const listing = new Map<Clue["fact"], Clue>();
  let stackSeenAt = Number.NEGATIVE_INFINITY;

  for (const line of segments) {
    if (line.text === "") continue;
    const frame = readFrame(line.text, line.index - stackSeenAt <= STACK_GAP);
    if (frame || STACK_START.test(line.text)) stackSeenAt = line.index;
    if (frame) {
      addFrame(current, frame, line);
      current.lines.push(line);
      continue;
    }
    const command = readDumpArguments(line);
    const failure = command ? null : readFailure(line, segments);
    const clues = command ? [] : readClues(line, failure !== null);
    const isDump = command !== null || DUMP_START.test(line.text) || DUMP_ENTRY.test(line.text);
    const isSecondDump =
      isDump &&
      current.dump !== null &&
      (command
        ? current.command !== null
        : DUMP_START.test(line.text) && current.clues.some((clue) => clue.isDumpEntry));
    if (isSecondDump || (failure && opensIncident(current, failure))) open();

    const head = readListingHead(line);
    if (head) listing.set(head.fact, head);
    // The verifier's message follows its listing, unless the paste stops short and only the title has it.
    if (failure?.value === "verifier") clues.push(...listing.values());
    else if (head && current.failures.some(({ value, line }) => value === "verifier" && line.role === "prose"))
      clues.push(head);
    if (isDump) current.dump ??= line;
    if (failure) current.failures.push(failure);
    current.command ??= command;
    current.clues.push(...clues);
    if (isDump || failure || clues.length > 0) current.lines.push(line);
  }
  return incidents.filter(({ lines }) => lines.length > 0);
}
