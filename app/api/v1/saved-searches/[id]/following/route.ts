import { endpoint } from "@/app/_server/endpoint";
import { otherMethods } from "@/app/_server/other-methods";
import { followSearch } from "@/lib/saved-searches/saved-searches";

export const PUT = endpoint(({ viewer, id }) => followSearch(viewer, id("id"), true));

export const DELETE = endpoint(({ viewer, id }) => followSearch(viewer, id("id"), false));

export const { GET, POST, PATCH, OPTIONS } = otherMethods("PUT", "DELETE");
