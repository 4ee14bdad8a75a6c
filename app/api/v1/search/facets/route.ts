import { endpoint } from "@/app/_server/endpoint";
import { otherMethods } from "@/app/_server/other-methods";
import { MAIN_FACETS } from "@/lib/search/facet-names";
import { findFacets } from "@/lib/search/facets";

export const GET = endpoint(({ viewer, query }) => findFacets(viewer, query.q ?? "", MAIN_FACETS));

export const { POST, PUT, PATCH, DELETE, OPTIONS } = otherMethods("GET");
