import { readingEndpoint } from "@/app/_server/endpoint";
import { otherMethods } from "@/app/_server/other-methods";
import { textToAnalyze } from "@/app/_server/text-to-analyze";
import { requireReader } from "@/lib/accounts/tracker";
import { suggestForText } from "@/lib/duplicates/suggestions";

export const POST = readingEndpoint(async ({ viewer, request }) => {
  await requireReader(viewer);
  return { items: await suggestForText(viewer, await textToAnalyze(request)), next: null };
});

export const { GET, PUT, PATCH, DELETE, OPTIONS } = otherMethods("POST");
