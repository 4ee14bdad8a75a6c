import { textEndpoint } from "@/app/_server/endpoint";
import { otherMethods } from "@/app/_server/other-methods";
import { textToAnalyze } from "@/app/_server/text-to-analyze";
import { analyze } from "@/lib/analysis/analyze";
import { analysisRecord } from "@/lib/facts/analysis-record";

export const POST = textEndpoint(textToAnalyze, async (_, text) => analysisRecord(text, analyze(text)));

export const { GET, PUT, PATCH, DELETE, OPTIONS } = otherMethods("POST");
