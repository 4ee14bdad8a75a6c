import { analysisEndpoint } from "@/app/_server/analysis-endpoint";
import { wholeList } from "@/app/_server/lists";
import { otherMethods } from "@/app/_server/other-methods";
import { suggestForDraft } from "@/lib/duplicates/suggestions";

export const POST = analysisEndpoint("readFacts", async ({ start, facts }, viewer) =>
  wholeList(await suggestForDraft(viewer, start, facts)),
);

export const { GET, PUT, PATCH, DELETE, OPTIONS } = otherMethods("POST");
