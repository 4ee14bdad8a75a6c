import { endpoint } from "@/app/_server/endpoint";
import { otherMethods } from "@/app/_server/other-methods";
import { countMatches } from "@/lib/search/count-matches";
import { prepareSearch } from "@/lib/search/search-issues";

export const GET = endpoint(async ({ viewer, query }) => countMatches(await prepareSearch(viewer, query.q ?? "")));

export const { POST, PUT, PATCH, DELETE, OPTIONS } = otherMethods("GET");
