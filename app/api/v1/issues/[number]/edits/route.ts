import { endpoint } from "@/app/_server/endpoint";
import { wholeList } from "@/app/_server/lists";
import { otherMethods } from "@/app/_server/other-methods";
import { listEdits } from "@/lib/issues/history";

export const GET = endpoint(async ({ viewer, id }) => wholeList(await listEdits(viewer, id("number"), null)));

export const { POST, PUT, PATCH, DELETE, OPTIONS } = otherMethods("GET");
