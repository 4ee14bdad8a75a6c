import type { SignedCrash } from "@/lib/analysis/signature/sign-crash";
import { signCrashes } from "@/lib/analysis/signature/sign-crashes";
import type { Crash, Frame } from "@/lib/analysis/types";
import type { CombinedFacts } from "@/lib/facts/combine-facts";
import { type Term, termsOf } from "./terms";

/** All that matching knows of a report. */
export interface Profile {
  terms: Term[];
  crashes: SignedCrash[];
}

type SourcedCrash = CombinedFacts["crashes"][number];

const MAX_CRASHES = 12;
const CORRECTABLE = ["message", "pass", "function", "tool"] as const;
const UNREAD: Omit<SourcedCrash, "kind"> = {
  message: null,
  pass: null,
  function: null,
  tool: null,
  topFrame: null,
  site: null,
  subject: null,
  isEcho: false,
  earlierError: null,
  frames: [],
  span: { start: 0, end: 0 },
  source: { type: "report" },
};

function framesFrom(topFrame: string | null, { frames }: Crash): Frame[] {
  if (topFrame === null) return [];
  const index = frames.findIndex(({ name }) => name === topFrame);
  return index === -1 ? [{ name: topFrame, location: null, role: "top" }] : frames.slice(index);
}

/** Corrections are about the first crash. They may also deny it, or describe one that no text shows. */
function correctedCrashes({ facts, origins, crashes: [first, ...others] }: CombinedFacts): SourcedCrash[] {
  const kind = origins.kind === "corrected" ? facts.kind : first?.kind;
  if (!kind) return others;
  const crash: SourcedCrash = { ...(first ?? UNREAD), kind };
  for (const name of CORRECTABLE) if (origins[name] === "corrected") crash[name] = facts[name];
  if (origins.message === "corrected") crash.isEcho = false;
  if (origins.topFrame === "corrected") crash.frames = framesFrom(facts.topFrame, crash);
  return [crash, ...others];
}

/** Under a crash, a plain error in a comment is mostly someone's trouble in reproducing it, such as a missing header. */
function isAside({ kind, source }: SourcedCrash, first: SourcedCrash | undefined): boolean {
  return kind === "diagnostic" && source.type === "comment" && first?.kind !== "diagnostic";
}

export function signedCrashesOf(combined: CombinedFacts): SignedCrash[] {
  const bySource = new Map<string, Crash[]>();
  const crashes = correctedCrashes(combined);
  for (const crash of crashes.filter((each) => !isAside(each, crashes[0]))) {
    const source = JSON.stringify(crash.source);
    bySource.set(source, [...(bySource.get(source) ?? []), crash]);
  }
  const setting = { targets: combined.facts.targets, command: combined.details.command };
  return [...bySource.values()]
    .slice(0, MAX_CRASHES)
    .flatMap((ofSource) => signCrashes(ofSource, setting))
    .slice(0, MAX_CRASHES);
}

/** For a profile that will be stored, the facts and what runs taught must come from no private file. */
export function buildProfile(
  title: string,
  body: string,
  combined: CombinedFacts,
  learnt: SignedCrash[] = [],
): Profile {
  const crashes = [...signedCrashesOf(combined), ...learnt.slice(0, MAX_CRASHES)];
  return { crashes, terms: termsOf(title, body, combined, crashes) };
}
