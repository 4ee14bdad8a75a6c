import type { FailureKind } from "../types";

/** What two crashes with a signature in common can still disagree on. Null, or no frames, means unknown. */
export interface Traits {
  kind: FailureKind;
  /** The id of the failure's words. */
  wording: string | null;
  subject: string | null;
  file: string | null;
  site: string | null;
  backEnd: string | null;
  pass: string | null;
  printedPass: string | null;
  frames: string[];
}

const SELECTOR = /isel|dag->dag|instruction-?select/;
/** The compiler broke, as opposed to reporting an error. */
export const CRASH_KINDS: readonly FailureKind[] = ["assertion", "unreachable", "signal"];

function differ(a: string | null, b: string | null): boolean {
  return a !== null && b !== null && a !== b;
}

/** SelectionDAG and GlobalISel lack the same instructions. */
function passesDiffer(a: Traits, b: Traits): boolean {
  const areSelectors = [a, b].every(({ kind, pass }) => kind === "fatal-error" && SELECTOR.test(pass ?? ""));
  return differ(a.pass, b.pass) && !areSelectors;
}

/** Inlining and stripping drop frames, so one stack need only pass through the other's innermost. */
function stacksDiffer({ frames: a }: Traits, { frames: b }: Traits): boolean {
  const passesThrough = (frames: string[], [innermost]: string[]): boolean =>
    innermost === undefined || frames.includes(innermost);
  return !passesThrough(a, b) && !passesThrough(b, a);
}

/** Whether two crashes cannot be one defect. What a report lacks contradicts nothing. */
export function contradict(a: Traits, b: Traits): boolean {
  // A paste may cut or lose the words of a check, but one line holds one check.
  const isSameLine = Boolean(a.site) && a.site === b.site;
  if ((differ(a.wording, b.wording) && !isSameLine) || differ(a.file, b.file) || passesDiffer(a, b)) return true;
  if (differ(a.subject, b.subject)) return true;
  // An error is raised by one back end, from wherever its version keeps that check. A crash is known by its place.
  return CRASH_KINDS.includes(a.kind) || CRASH_KINDS.includes(b.kind)
    ? stacksDiffer(a, b)
    : differ(a.backEnd, b.backEnd);
}
