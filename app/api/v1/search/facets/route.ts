import { endpoint } from "@/app/_server/endpoint";
import { otherMethods } from "@/app/_server/other-methods";
import { facetsQuerySchema } from "@/lib/api/request-schemas";
import { parseInput } from "@/lib/parse-input";
import { MAIN_FACETS } from "@/lib/search/facet-names";
import { findFacets } from "@/lib/search/facets";

export const GET = endpoint(({ viewer, query }) => {
  const { q, facet } = parseInput(facetsQuerySchema, query);
  return findFacets(viewer, q, facet ? [facet] : MAIN_FACETS);
});

export const { POST, PUT, PATCH, DELETE, OPTIONS } = otherMethods("GET");
