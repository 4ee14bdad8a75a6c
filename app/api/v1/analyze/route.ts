import { readingEndpoint } from "@/app/_server/endpoint";
import { otherMethods } from "@/app/_server/other-methods";
import { textToAnalyze } from "@/app/_server/text-to-analyze";
import { requireReader } from "@/lib/accounts/tracker";
import { analyze } from "@/lib/analysis/analyze";
import { analysisRecord } from "@/lib/facts/analysis-record";

export const POST = readingEndpoint(async ({ viewer, request }) => {
  await requireReader(viewer);
  const text = await textToAnalyze(request);
  return analysisRecord(text, analyze(text));
});

export const { GET, PUT, PATCH, DELETE, OPTIONS } = otherMethods("POST");
