import { endpoint } from "@/app/_server/endpoint";
import { otherMethods } from "@/app/_server/other-methods";
import { readJson } from "@/app/_server/request-body";
import { updateSighting } from "@/lib/sightings/change-sightings";

export const PATCH = endpoint(async ({ viewer, id, request }) =>
  updateSighting(viewer, id("number"), id("id"), await readJson(request)),
);

export const { GET, POST, PUT, DELETE, OPTIONS } = otherMethods("PATCH");
