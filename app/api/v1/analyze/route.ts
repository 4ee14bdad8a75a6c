import { endpoint } from "@/app/_server/endpoint";
import { textToAnalyze } from "@/app/_server/text-to-analyze";
import { requireReader } from "@/lib/accounts/tracker";
import { analyze } from "@/lib/analysis/analyze";
import { signatureOf } from "@/lib/analysis/signature/sign-crashes";

export const POST = endpoint(async ({ viewer, request }) => {
  await requireReader(viewer);
  const analysis = analyze(await textToAnalyze(request));
  return { ...analysis, signature: signatureOf(analysis) };
});
