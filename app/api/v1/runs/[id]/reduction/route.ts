import { endpoint } from "@/app/_server/endpoint";
import { otherMethods } from "@/app/_server/other-methods";
import { getRun } from "@/lib/runs/get-runs";
import { cancelReduction, startReduction } from "@/lib/runs/reductions";

export const POST = endpoint(async ({ viewer, id }) => {
  await startReduction(viewer, id("id"));
  return getRun(viewer, id("id"));
}, 202);

export const DELETE = endpoint(({ viewer, id }) => cancelReduction(viewer, id("id")));

export const { GET, PUT, PATCH, OPTIONS } = otherMethods("POST", "DELETE");
