import { endpoint } from "@/app/_server/endpoint";
import { otherMethods } from "@/app/_server/other-methods";
import { readJson } from "@/app/_server/request-body";
import { parseInput } from "@/lib/parse-input";
import { addSighting } from "@/lib/sightings/change-sightings";
import { findSightings, sightingListSchema } from "@/lib/sightings/get-sightings";

export const GET = endpoint(({ viewer, id, query }) =>
  findSightings(viewer, id("number"), parseInput(sightingListSchema, query)),
);

export const POST = endpoint(async ({ viewer, id, request }) =>
  addSighting(viewer, id("number"), await readJson(request)),
);

export const { PUT, PATCH, DELETE, OPTIONS } = otherMethods("GET", "POST");
