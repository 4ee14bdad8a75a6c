import { endpoint } from "@/app/_server/endpoint";
import { otherMethods } from "@/app/_server/other-methods";
import { findKnownValues } from "@/lib/search/known-values";

export const GET = endpoint(async ({ viewer, query }) => ({
  term: query.term,
  items: await findKnownValues(viewer, query.term ?? ""),
  next: null,
}));

export const { POST, PUT, PATCH, DELETE, OPTIONS } = otherMethods("GET");
