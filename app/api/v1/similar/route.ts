import { endpoint } from "@/app/_server/endpoint";
import { textToAnalyze } from "@/app/_server/text-to-analyze";
import { requireReader } from "@/lib/accounts/tracker";
import { suggestForText } from "@/lib/duplicates/suggestions";

export const POST = endpoint(async ({ viewer, request }) => {
  await requireReader(viewer);
  return { items: await suggestForText(viewer, await textToAnalyze(request)), next: null };
});
