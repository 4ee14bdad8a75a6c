import { endpoint } from "@/app/_server/endpoint";
import { otherMethods } from "@/app/_server/other-methods";
import { markNotDuplicate } from "@/lib/duplicates/not-duplicates";

export const PUT = endpoint(({ viewer, id }) => markNotDuplicate(viewer, id("number"), id("other")));

export const { GET, POST, PATCH, DELETE, OPTIONS } = otherMethods("PUT");
