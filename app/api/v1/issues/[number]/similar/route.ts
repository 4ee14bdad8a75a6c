import { endpoint } from "@/app/_server/endpoint";
import { wholeList } from "@/app/_server/lists";
import { otherMethods } from "@/app/_server/other-methods";
import { suggestForIssue } from "@/lib/duplicates/suggestions";

export const GET = endpoint(async ({ viewer, id }) => wholeList(await suggestForIssue(viewer, id("number"))));

export const { POST, PUT, PATCH, DELETE, OPTIONS } = otherMethods("GET");
