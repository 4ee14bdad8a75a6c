import { endpoint } from "@/app/_server/endpoint";
import { textToAnalyze } from "@/app/_server/text-to-analyze";
import { requireReader } from "@/lib/accounts/tracker";
import { analyze } from "@/lib/analysis/analyze";

export const POST = endpoint(async ({ viewer, request }) => {
  await requireReader(viewer);
  return analyze(await textToAnalyze(request));
});
