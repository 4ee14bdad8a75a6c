import { endpoint } from "@/app/_server/endpoint";
import { otherMethods } from "@/app/_server/other-methods";
import { deleteRun } from "@/lib/runs/delete-run";
import { getRun } from "@/lib/runs/get-runs";

export const GET = endpoint(({ viewer, id }) => getRun(viewer, id("id")));

export const DELETE = endpoint(({ viewer, id }) => deleteRun(viewer, id("id")));

export const { POST, PUT, PATCH, OPTIONS } = otherMethods("GET", "DELETE");
