import { endpoint } from "@/app/_server/endpoint";
import { textToAnalyze } from "@/app/_server/text-to-analyze";
import { requireReader } from "@/lib/accounts/tracker";
import { findMatches } from "@/lib/duplicates/find-matches";

export const POST = endpoint(async ({ viewer, request }) => {
  await requireReader(viewer);
  return { items: await findMatches(viewer, await textToAnalyze(request)), next: null };
});
