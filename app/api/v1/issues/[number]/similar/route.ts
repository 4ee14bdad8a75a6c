import { endpoint } from "@/app/_server/endpoint";
import { suggestForIssue } from "@/lib/duplicates/suggestions";

export const GET = endpoint(async ({ viewer, id }) => ({
  items: await suggestForIssue(viewer, id("number")),
  next: null,
}));
