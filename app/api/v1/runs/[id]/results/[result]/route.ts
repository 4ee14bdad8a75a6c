import { endpoint } from "@/app/_server/endpoint";
import { otherMethods } from "@/app/_server/other-methods";
import { getRunOutput } from "@/lib/runs/get-runs";

export const GET = endpoint(({ viewer, id }) => getRunOutput(viewer, id("id"), id("result")));

export const { POST, PUT, PATCH, DELETE, OPTIONS } = otherMethods("GET");
