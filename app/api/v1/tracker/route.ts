import { endpoint } from "@/app/_server/endpoint";
import { otherMethods } from "@/app/_server/other-methods";
import { readJson } from "@/app/_server/request-body";
import { getTrackerState, requireReader, setTrackerPublic } from "@/lib/accounts/tracker";
import { trackerChangeSchema } from "@/lib/api/request-schemas";
import { parseInput } from "@/lib/parse-input";

export const GET = endpoint(async ({ viewer }) => {
  await requireReader(viewer);
  return getTrackerState();
});

export const PATCH = endpoint(async ({ viewer, request }) => {
  await setTrackerPublic(viewer, parseInput(trackerChangeSchema, await readJson(request)).isPublic);
  return getTrackerState();
});

export const { POST, PUT, DELETE, OPTIONS } = otherMethods("GET", "PATCH");
