import { textEndpoint } from "@/app/_server/endpoint";
import { wholeList } from "@/app/_server/lists";
import { otherMethods } from "@/app/_server/other-methods";
import { textToAnalyze } from "@/app/_server/text-to-analyze";
import { suggestForText } from "@/lib/duplicates/suggestions";

export const POST = textEndpoint(textToAnalyze, async (viewer, text) => wholeList(await suggestForText(viewer, text)));

export const { GET, PUT, PATCH, DELETE, OPTIONS } = otherMethods("POST");
