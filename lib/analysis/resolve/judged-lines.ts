import { findCues, type Outcome } from "../prose/cues";
import type { Command } from "../recognise/commands";
import type { Segment } from "../segment/segment";
import type { ResolvedCrash } from "./crashes";
import type { Report } from "./report";

const INTRODUCTION = /:\**$|^#{1,6} |^\*\*.*\*\*$/;
const LAST_CLAUSE = /[.;!?] |\b(?:but|however|whereas|while)\b/i;
const LIST_ITEM = /^[-*+] .{1,60}$/;
/** A form's headings hold words such as "problem" and "expected" whatever stands under them. */
const FORM_HEADING = /description|describe|steps|behaviou?r|happened|^\W*expected/i;

/** What a line such as "This one works:" says of the block after it; undefined for any other line. */
function introducedOutcome({ role, text, isTitle }: Segment): Outcome | null | undefined {
  const end = text.slice(-200);
  if (role !== "prose" || isTitle || !INTRODUCTION.test(end)) return undefined;
  const cues = FORM_HEADING.test(end) ? [] : findCues(end.split(LAST_CLAUSE).at(-1) ?? "");
  const outcome = cues[0]?.outcome ?? null;
  return cues.every((cue) => cue.outcome === outcome) ? outcome : null;
}

/** The lines whose verdict stands elsewhere: in the words that introduce them, or in the output of their run. */
export function judgeLines(
  segments: Segment[],
  commands: Command[],
  crashes: ResolvedCrash[],
): Pick<Report, "workingLines" | "failingLines"> {
  const passed = commands.filter(({ outcome, line }) => outcome === "works" && line.role !== "prose");
  const workingLines = new Set<Segment>(passed.map(({ line }) => line));
  const failingLines = new Set<Segment>();
  const crashBlocks = new Set<number>(crashes.flatMap(({ lines }) => lines.map(({ block }) => block)));
  let outcome: Outcome | null = null;
  let block: number | null = null;
  for (const line of segments) {
    if (line.text === "") continue;
    const introduced = introducedOutcome(line);
    if (introduced !== undefined) {
      [outcome, block] = [introduced, null];
      continue;
    }
    block ??= line.block;
    if (line.block !== block) continue;
    if (outcome === "works" && !crashBlocks.has(block)) workingLines.add(line);
    if (outcome === "fails" && LIST_ITEM.test(line.text)) failingLines.add(line);
  }
  return { workingLines, failingLines };
}
