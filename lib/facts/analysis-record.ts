import { signatureOf } from "@/lib/analysis/signature/sign-crashes";
import type { Analysis } from "@/lib/analysis/types";
import { type Observation, observationsIn } from "@/lib/sightings/observations";

/** An analysis as scripts get it. */
export interface AnalysisRecord extends Analysis {
  signature: string | null;
  sightings: Observation[];
}

export function analysisRecord(text: string, analysis: Analysis): AnalysisRecord {
  return { ...analysis, signature: signatureOf(analysis), sightings: observationsIn(text) };
}
