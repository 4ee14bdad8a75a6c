import { analyzeSegments } from "./analyze";
import { clean } from "./clean/clean";
import { spanOf } from "./clean/line";
import { blankQuotations } from "./clean/quotations";
import { evidenceReader } from "./evidence";
import type { Axis, Mention } from "./prose/mentions";
import { callsItTheSame } from "./prose/sameness";
import type { Statement } from "./prose/statements";
import { findIncidents } from "./recognise/incidents";
import { type Segment, segment } from "./segment/segment";
import { readPassages } from "./sightings/passages";
import { readRuns } from "./sightings/runs";
import { valuesOn } from "./sightings/setups";
import { type Analysis, type FactName, OPT_LEVELS } from "./types";

/** The names in failing verdicts, and then in the author's set-up unless that is the one on which it works. */
function failingMentions(statements: Statement[]): Mention[] {
  const named = (outcome: Statement["outcome"]): Mention[] =>
    statements.filter((statement) => statement.outcome === outcome).flatMap(({ mentions }) => mentions);
  const lastVerdict = statements.findLast(({ outcome }) => outcome !== "setup");
  const fails = statements.some(({ outcome }) => outcome === "fails");
  const setupWorks = lastVerdict?.outcome === "works" && (!fails || lastVerdict.mentions.length === 0);
  const failing = named("fails");
  const isNew = ({ axis }: Mention): boolean => !failing.some((mention) => mention.axis === axis);
  return setupWorks ? failing : [...failing, ...named("setup").filter(isNew)];
}

/** The lines that a program printed or a shell was given. Beside no failure, they may be advice or a good run. */
function machineLines(segments: Segment[], statements: Statement[]): Segment[] {
  const failureLines = new Set(findIncidents(segments).flatMap(({ lines }) => lines));
  const isAboutFailure =
    failureLines.size > 0 ||
    statements.some(({ outcome }) => outcome === "fails") ||
    !(statements.some(({ outcome }) => outcome === "works") || segments.some(isAdvice));
  return segments.map((line) =>
    failureLines.has(line) || (isAboutFailure && line.role !== "prose") ? line : { ...line, text: "" },
  );
}

function isAdvice({ role, text }: Segment): boolean {
  return role === "prose" && /\b(?:try|please|should|(?:can|could|would) you|you (?:can|could))\b/i.test(text);
}

export interface CommentAnalysis extends Analysis {
  callsItTheSame?: true;
}

/** What a comment adds to an issue's facts: its machine output, and what its author states of the failing set-up. */
export function analyzeComment(text: string): CommentAnalysis {
  const segments = segment(clean(blankQuotations(text))).map((line) => ({ ...line, isTitle: false }));
  const prose = readPassages(segments).flatMap(({ statements }) => statements);
  const statements = [...prose, ...readRuns(segments)];
  const analysis = analyzeSegments(text, machineLines(segments, statements));
  const mentions = failingMentions(statements);
  const evidenceOf = evidenceReader(text);
  const stated = (fact: FactName, axis: Axis): string[] => {
    const first = mentions.find((mention) => mention.axis === axis);
    if (!first) return [];
    const span = spanOf(first.line, first.start, first.end);
    analysis.evidence[fact] = evidenceOf({ value: first.value, span, source: "description" });
    return valuesOn(axis, mentions);
  };
  if (analysis.targets.length === 0) analysis.targets = stated("targets", "target").sort();
  analysis.rocmVersion ??= stated("rocmVersion", "rocmVersion")[0] ?? null;
  analysis.llvmMajor ??= Number(stated("llvmMajor", "llvmMajor")[0]) || null;
  const level = analysis.optLevel ?? stated("optLevel", "optLevel")[0];
  return {
    ...analysis,
    optLevel: OPT_LEVELS.find((known) => known === level) ?? null,
    ...(analysis.crashes.length > 0 && callsItTheSame(segments) && { callsItTheSame: true }),
  };
}
