import { endpoint } from "@/app/_server/endpoint";
import { otherMethods } from "@/app/_server/other-methods";
import { suggestForIssue } from "@/lib/duplicates/suggestions";

export const GET = endpoint(async ({ viewer, id }) => ({
  items: await suggestForIssue(viewer, id("number")),
  next: null,
}));

export const { POST, PUT, PATCH, DELETE, OPTIONS } = otherMethods("GET");
