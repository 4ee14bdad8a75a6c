import { endpoint } from "@/app/_server/endpoint";
import { wholeList } from "@/app/_server/lists";
import { otherMethods } from "@/app/_server/other-methods";
import { getIssuePage } from "@/lib/issues/get-issue-page";

export const GET = endpoint(async ({ viewer, id }) => wholeList((await getIssuePage(viewer, id("number"))).signatures));

export const { POST, PUT, PATCH, DELETE, OPTIONS } = otherMethods("GET");
