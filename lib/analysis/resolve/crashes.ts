import { spanOf } from "../clean/line";
import type { Finding } from "../evidence";
import type { Command } from "../recognise/commands";
import type { Clue } from "../recognise/context-formats";
import type { Failure } from "../recognise/failures";
import type { RawFrame } from "../recognise/frame-formats";
import { assignRoles } from "../recognise/frame-roles";
import { type Incident, isCause } from "../recognise/incidents";
import { readToolName } from "../recognise/tool-name";
import type { Segment } from "../segment/segment";
import type { FailureKind, Frame, Span } from "../types";

/** A crash whose facts still carry their evidence. */
export interface ResolvedCrash {
  kind: Finding<FailureKind>;
  message: Finding<string> | null;
  pass: Finding<string> | null;
  function: Finding<string> | null;
  tool: Finding<string> | null;
  topFrame: Finding<string> | null;
  site: string | null;
  isEcho: boolean;
  earlierError: string | null;
  frames: Frame[];
  command: Command | null;
  /** The line that announces it. */
  line: Segment;
  lines: Segment[];
  span: Span;
  /** Lower is more telling. */
  rank: number;
}

const MAX_CRASHES = 20;
const BY_SPECIFICITY: readonly FailureKind[] = [
  "assertion",
  "unreachable",
  "verifier",
  "fatal-error",
  "runtime-fault",
  "signal",
  "diagnostic",
];
const TITLE_CAUSE_RANK = BY_SPECIFICITY.indexOf("fatal-error") + 0.3;
const DUMP_RANK = BY_SPECIFICITY.indexOf("fatal-error") + 0.4;
const ECHO_RANK = 0.2;
const SIGNAL_FRAME = /Signal|PrintStackTrace|abort|raise|restore_rt|assert/;
const PROGRAM_FILE = /^(?:clang|flang|llc|opt|lld|ld\.lld|[a-z]+-(?:opt|compile|translate))[\w+.-]*$/;

function rankOf(failure: Failure): number {
  const rank = BY_SPECIFICITY.indexOf(failure.value) + (failure.isEcho ? ECHO_RANK : 0);
  if (!failure.line.isTitle) return rank;
  // A title paraphrases, so it counts only where the body names no cause, or shows no failure at all.
  return isCause(failure) ? TITLE_CAUSE_RANK : rank + BY_SPECIFICITY.length;
}

function best(failures: Failure[]): Failure | undefined {
  return failures.toSorted((a, b) => rankOf(a) - rankOf(b))[0];
}

function clueFor(fact: Clue["fact"], clues: Clue[]): Clue | null {
  const about = clues.filter((clue) => clue.fact === fact);
  return about.findLast(({ isDumpEntry }) => isDumpEntry) ?? about[0] ?? null;
}

function isInCompiler({ location }: RawFrame): boolean {
  return PROGRAM_FILE.test(location?.replace(/\+0x.*/, "") ?? "");
}

function toolOf({ command, failures, clues, stack }: Incident, failure: Failure | undefined): Finding<string> | null {
  if (command)
    return { value: command.tool.name, span: spanOf(command.line, command.start, command.end), source: "stack dump" };
  const named = [failure, ...failures].find((candidate) => candidate?.tool && candidate.value === failure?.value);
  if (named?.tool) return { value: named.tool, span: spanOf(named.line), source: named.source };
  const binary = stack.find(isInCompiler);
  if (binary) return { value: readToolName(binary.place).name, span: spanOf(binary.line), source: "stack" };
  return clueFor("tool", clues);
}

function resolveIncident(incident: Incident, isCrashClaimed: boolean): ResolvedCrash | null {
  const { failures, stack, dump, clues, lines } = incident;
  const isFromHandler = stack.some(
    (frame) => SIGNAL_FRAME.test(frame.name ?? "") || (isInCompiler(frame) && frame.location?.includes("+0x")),
  );
  const leading = best(failures);
  // A debugger's stack may as well show a hang. Only a crash handler prints offsets into the compiler.
  const crashLine =
    dump ?? (isFromHandler || (isCrashClaimed && !leading && stack.length > 1) ? stack[0]?.line : undefined);
  const isBareCrash =
    crashLine !== undefined && !(leading && (isCause(leading) || (!dump && leading.value === "runtime-fault")));
  const failure = isBareCrash ? best(failures.filter(({ value }) => value === "signal")) : leading;
  const line = failure?.line ?? crashLine;
  if (!line) return null;

  const frames = assignRoles(stack);
  const top = stack[frames.findIndex(({ role }) => role === "top")];
  // "Ptx assembly aborted" and its like only close the errors above them.
  const explained =
    failure?.isEcho && failure.value === "fatal-error" ? failures.find(({ isEcho }) => !isEcho) : undefined;
  const earlier = failures.find(
    (other) => other.value === "diagnostic" && !other.isEcho && !other.line.isTitle && other.line.index < line.index,
  );
  const spans = lines.map((member) => spanOf(member));
  return {
    kind: failure ?? { value: "signal", span: spanOf(line), source: dump ? "stack dump" : "stack" },
    message: (explained ?? failure)?.message ?? null,
    pass: clueFor("pass", clues),
    function: clueFor("function", clues),
    tool: toolOf(incident, failure),
    topFrame: top?.name ? { value: top.name, span: spanOf(top.line), source: "stack" } : null,
    site: failure?.site ?? null,
    isEcho: (explained ?? failure)?.isEcho ?? false,
    earlierError: explained ? null : (earlier?.message?.value ?? null),
    frames,
    command: incident.command,
    line,
    lines,
    span: { start: spans[0]?.start ?? 0, end: spans.at(-1)?.end ?? 0 },
    rank: isBareCrash && dump ? DUMP_RANK : failure ? rankOf(failure) : BY_SPECIFICITY.indexOf("signal"),
  };
}

function wording({ message }: ResolvedCrash): string {
  return (message?.value ?? "").replace(/0x[\da-f]+|\bt\d+\b|[\s`'".]/g, "");
}

function agree(a: Finding<string> | null, b: Finding<string> | null): boolean {
  return a === null || b === null || a.value === b.value;
}

/** The same failure printed again, quoted in part, or with its dump pasted apart from its message. */
function isSameCrash(kept: ResolvedCrash, other: ResolvedCrash): boolean {
  if (!agree(kept.pass, other.pass) || !agree(kept.topFrame, other.topFrame)) return false;
  if (other.kind.value === "signal")
    return (
      kept.kind.value === "signal" || (kept.frames.length === 0 && kept.command === null) || other.lines.length === 1
    );
  const [a, b] = [wording(kept), wording(other)];
  return kept.kind.value === other.kind.value && (a.startsWith(b) || b.startsWith(a) || other.line.isTitle);
}

function absorb(kept: ResolvedCrash, other: ResolvedCrash): void {
  if (other.command && !kept.command) [kept.command, kept.tool] = [other.command, other.tool];
  if (kept.topFrame === null && other.frames.length > 0) [kept.frames, kept.topFrame] = [other.frames, other.topFrame];
  kept.pass ??= other.pass;
  kept.function ??= other.function;
  kept.tool ??= other.tool;
  kept.site ??= other.site;
  kept.lines = [...kept.lines, ...other.lines];
}

/** A message that stands alone in a sentence or a title is often reworded from the log below it. */
function isQuotation({ line, lines }: ResolvedCrash): boolean {
  return (line.role === "prose" || line.index === 0) && lines.length === 1;
}

/** Each distinct failure once, the most telling first. */
export function resolveCrashes(incidents: Incident[], isCrashClaimed: boolean): ResolvedCrash[] {
  const crashes = incidents.flatMap((incident) => resolveIncident(incident, isCrashClaimed) ?? []);
  const distinct: ResolvedCrash[] = [];
  for (const crash of crashes.sort((a, b) => a.rank - b.rank || Number(isQuotation(a)) - Number(isQuotation(b)))) {
    const twin = distinct.find((kept) => isSameCrash(kept, crash));
    if (twin) absorb(twin, crash);
    else if (distinct.length < MAX_CRASHES && !(crash.line.isTitle && distinct.length > 0)) distinct.push(crash);
  }
  return distinct;
}
