import { endpoint } from "@/app/_server/endpoint";
import { wholeList } from "@/app/_server/lists";
import { createOnce } from "@/app/_server/once";
import { otherMethods } from "@/app/_server/other-methods";
import { getRun, listRuns } from "@/lib/runs/get-runs";
import { startRun } from "@/lib/runs/start-run";

export const GET = endpoint(async ({ viewer, id }) => wholeList(await listRuns(viewer, id("number"))));

export const POST = endpoint(async (call) => {
  const { viewer, id } = call;
  return getRun(viewer, await createOnce(call, (input) => startRun(viewer, id("number"), input)));
}, 202);

export const { PUT, PATCH, DELETE, OPTIONS } = otherMethods("GET", "POST");
