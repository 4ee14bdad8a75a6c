import { endpoint } from "@/app/_server/endpoint";
import { otherMethods } from "@/app/_server/other-methods";
import { getRelease } from "@/lib/releases/get-release";

export const GET = endpoint(({ viewer, param }) => getRelease(viewer, param("version")));

export const { POST, PUT, PATCH, DELETE, OPTIONS } = otherMethods("GET");
