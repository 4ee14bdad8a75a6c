import { endpoint } from "@/app/_server/endpoint";
import { otherMethods } from "@/app/_server/other-methods";
import { readJson } from "@/app/_server/request-body";
import { planRun } from "@/lib/runs/plan-run";

export const POST = endpoint(async ({ viewer, id, request }) => planRun(viewer, id("number"), await readJson(request)));

export const { GET, PUT, PATCH, DELETE, OPTIONS } = otherMethods("POST");
