import { endpoint } from "@/app/_server/endpoint";
import { markNotDuplicate } from "@/lib/duplicates/not-duplicates";

export const PUT = endpoint(({ viewer, id }) => markNotDuplicate(viewer, id("number"), id("other")));
