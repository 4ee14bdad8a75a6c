import type { Command } from "../recognise/commands";
import { findCues } from "../recognise/outcome-cues";
import type { Segment } from "../segment/segment";
import type { ResolvedCrash } from "./crashes";

const INTRODUCTION = /:\**$|^#{1,6} |^\*\*.*\*\*$/;
const LAST_CLAUSE = /[.;!?] |\b(?:but|however|whereas|while)\b/i;

function introducesSuccess({ role, text, isTitle }: Segment): boolean {
  if (role !== "prose" || isTitle || !INTRODUCTION.test(text.slice(-200))) return false;
  const cues = findCues(text.slice(-200).split(LAST_CLAUSE).at(-1) ?? "");
  return cues.length > 0 && cues.every(({ outcome }) => outcome === "works");
}

/** The commands that passed, and the blocks that follow words such as "This one works:". */
export function findWorkingLines(segments: Segment[], commands: Command[], crashes: ResolvedCrash[]): Set<Segment> {
  const working = new Set<Segment>(
    commands.filter(({ outcome, line }) => outcome === "works" && line.role !== "prose").map(({ line }) => line),
  );
  const failingBlocks = new Set<number>(crashes.flatMap(({ lines }) => lines.map(({ block }) => block)));
  let isIntroduced = false;
  let workingBlock: number | null = null;
  for (const line of segments) {
    if (line.text === "") continue;
    if (isIntroduced) workingBlock = failingBlocks.has(line.block) ? null : line.block;
    if (line.role === "prose" && INTRODUCTION.test(line.text.slice(-200))) workingBlock = null;
    if (line.block === workingBlock) working.add(line);
    isIntroduced = introducesSuccess(line);
  }
  return working;
}
