import { endpoint } from "@/app/_server/endpoint";
import { otherMethods } from "@/app/_server/other-methods";
import { getTarget } from "@/lib/overview/get-targets";

export const GET = endpoint(({ viewer, param }) => getTarget(viewer, param("target")));

export const { POST, PUT, PATCH, DELETE, OPTIONS } = otherMethods("GET");
