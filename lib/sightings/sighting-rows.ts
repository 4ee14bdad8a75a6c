import { rocmKey } from "@/lib/catalog/rocm-versions";
import type { Sighting } from "@/lib/db/generated/client";
import { isShared, type Reading } from "@/lib/facts/combine-facts";
import type { Corrections } from "@/lib/facts/corrections";
import type { ReportAnalysis } from "@/lib/facts/readings";
import {
  failuresOn,
  isCorrectedAway,
  type Observation,
  observationKey,
  reportedSetUp,
  reportObservations,
} from "./observations";

type Provenance = Pick<Sighting, "issueNumber" | "source" | "authorId"> &
  Partial<Pick<Sighting, "commentId" | "attachmentId" | "resultId" | "private">>;

export type SightingRow = Omit<Sighting, "id" | "createdAt" | "dismissed" | "ofOtherFailure" | "originId">;

export function sightingRows(observations: Observation[], provenance: Provenance): SightingRow[] {
  const distinct = new Map(observations.map((observation) => [observationKey(observation), observation]));
  return [...distinct.values()].map(({ outcome, target, rocmVersion, llvmMajor, optLevel }) => ({
    outcome,
    target,
    rocmVersion,
    rocmKey: rocmVersion === null ? null : rocmKey(rocmVersion),
    llvmMajor,
    optLevel,
    commentId: null,
    attachmentId: null,
    resultId: null,
    private: false,
    ...provenance,
  }));
}

/** The sightings of an issue's report and of its files. `readings` start with the report's. */
export function reportAndFileRows(
  { number: issueNumber, authorId }: { number: number; authorId: number },
  readings: Reading[],
  corrections: Corrections,
): SightingRow[] {
  const report = readings[0]?.analysis as ReportAnalysis;
  const shared = readings.filter(isShared);
  const stated = report.sightings.filter((observation) => !isCorrectedAway(observation, report, corrections));
  const ofReport = reportObservations(reportedSetUp(shared, authorId, corrections), stated);

  const ofFiles = readings.flatMap(({ source, analysis, authorId: uploaderId }) => {
    // A file that shows no failure, such as IR, says what it is for and not that it fails there.
    if (source.type !== "file" || analysis.kind === null) return [];
    const isMisread = (observation: Observation): boolean =>
      uploaderId === authorId && isCorrectedAway(observation, analysis, corrections);
    const observations = failuresOn(analysis).filter((observation) => !isMisread(observation));
    return sightingRows(observations, {
      issueNumber,
      source: "file",
      authorId: uploaderId,
      attachmentId: source.id,
      private: source.private,
    });
  });
  return [...sightingRows(ofReport, { issueNumber, source: "report", authorId }), ...ofFiles];
}
