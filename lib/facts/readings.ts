import { analyze } from "@/lib/analysis/analyze";
import type { CommentAnalysis } from "@/lib/analysis/analyze-comment";
import type { Analysis } from "@/lib/analysis/types";
import type { FileContents } from "@/lib/attachments/file-contents";
import type { Sighting } from "@/lib/db/generated/client";
import { type Observation, observationsIn } from "@/lib/sightings/observations";
import { type CombinedFacts, combineFacts, FAILURE_FACTS, isShared, type Reading } from "./combine-facts";
import type { Corrections } from "./corrections";
import { markOtherFailures } from "./other-failures";

export interface ReportAnalysis extends Analysis {
  sightings: Observation[];
}

/** Line 1 of a report's evidence is its title. */
export function analyzeReport(title: string, body: string): ReportAnalysis {
  const text = `${title}\n${body}`;
  return { ...analyze(text), sightings: observationsIn(text) };
}

/** Rows as they come from the database, where the analyses are JSON. */
export interface ReadTexts {
  authorId: number;
  report: { analysis: unknown; corrections: unknown };
  comments: { id: number; authorId: number; analysis: unknown; isAddedReport: boolean }[];
  attachments: { id: number; uploaderId: number; commentId: number | null; private: boolean; contents: unknown }[];
  /** None for a new issue. */
  sightings?: StoredSighting[];
}

type StoredSighting = Pick<Sighting, "commentId" | "attachmentId" | "outcome" | "dismissed" | "ofOtherFailure">;

/** The comments, or the files, whose failing sightings are all dismissed, and not by the rule alone. */
function dismissedIds(sightings: StoredSighting[], text: "commentId" | "attachmentId"): Set<number | null> {
  const failures = sightings.filter(({ outcome }) => outcome === "fails");
  const ids = new Set(failures.filter(({ ofOtherFailure }) => !ofOtherFailure).map((failure) => failure[text]));
  for (const failure of failures) if (!failure.dismissed) ids.delete(failure[text]);
  return ids;
}

function heldTo(isDismissed: boolean, isVouchedFor: boolean): Reading["heldTo"] {
  return isDismissed ? "other" : isVouchedFor ? "same" : undefined;
}

/** A title only sums up a failure, often as suggested from the attached log, so the log's own account wins. */
function yieldToLogs(report: Analysis, files: Reading[]): Analysis {
  // An error in a reply may be only someone's trouble in building it.
  if (!files.some(({ analysis: { kind }, isReply }) => kind && !(isReply && kind === "diagnostic"))) return report;
  const fromTitle = [...FAILURE_FACTS, "symptom" as const].filter((name) => report.evidence[name]?.line === 1);
  const crashes = report.crashes.slice(fromTitle.includes("kind") ? 1 : 0);
  return { ...report, ...Object.fromEntries(fromTitle.map((name) => [name, null])), crashes };
}

/** Strongest first: the report, its public files, the comments, and last what only some may see. */
export function collectReadings({ authorId, report, comments, attachments, sightings = [] }: ReadTexts): Reading[] {
  const addedReports = new Set(comments.filter(({ isAddedReport }) => isAddedReport).map(({ id }) => id));
  const [dismissedComments, dismissedFiles] = [
    dismissedIds(sightings, "commentId"),
    dismissedIds(sightings, "attachmentId"),
  ];
  const ofFiles = (isPrivate: boolean): Reading[] =>
    attachments
      .filter((attachment) => attachment.private === isPrivate)
      .flatMap(({ id, uploaderId, commentId, contents }) =>
        ((contents as FileContents | null)?.files ?? []).map(
          ({ path, analysis }): Reading => ({
            source: { type: "file", id, path, private: isPrivate },
            authorId: uploaderId,
            analysis,
            isReply: commentId !== null || uploaderId !== authorId,
            heldTo: heldTo(dismissedFiles.has(id), commentId !== null && addedReports.has(commentId)),
          }),
        ),
      );
  const ofComments = comments
    .filter(({ analysis }) => analysis !== null)
    .map(
      ({ id, authorId, analysis, isAddedReport }): Reading => ({
        source: { type: "comment", id },
        authorId,
        analysis: analysis as Analysis,
        isReply: true,
        heldTo: heldTo(dismissedComments.has(id), isAddedReport || "callsItTheSame" in (analysis as CommentAnalysis)),
      }),
    );
  const readings: Reading[] = [
    { source: { type: "report" }, authorId, analysis: yieldToLogs(report.analysis as Analysis, ofFiles(false)) },
    ...ofFiles(false),
    ...ofComments,
    ...ofFiles(true),
  ];
  return markOtherFailures(readings, report.corrections as Corrections);
}

/** What may bear on the run of a file: of a private one, all that its uploader can see, and otherwise what everyone can. */
export function readingsBehind(readings: Reading[], file: { isPrivate: boolean; authorId: number }): Reading[] {
  const isReporters = file.authorId === readings[0]?.authorId;
  return readings.filter(
    (reading) => isShared(reading) || (file.isPrivate && (isReporters || reading.authorId === file.authorId)),
  );
}

/** The facts of a text that belongs to no issue and no author. */
export function factsOf(analysis: Analysis): CombinedFacts {
  return combineFacts([{ source: { type: "report" }, authorId: 0, analysis }], {});
}

export function factsOfText(text: string): CombinedFacts {
  return factsOf(analyze(text));
}
