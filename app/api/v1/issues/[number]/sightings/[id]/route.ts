import { endpoint } from "@/app/_server/endpoint";
import { readJson } from "@/app/_server/request-body";
import { updateSighting } from "@/lib/sightings/change-sightings";

export const PATCH = endpoint(async ({ viewer, id, request }) =>
  updateSighting(viewer, id("number"), id("id"), await readJson(request)),
);
