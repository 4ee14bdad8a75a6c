import { endpoint } from "@/app/_server/endpoint";
import { otherMethods } from "@/app/_server/other-methods";
import { getSignature } from "@/lib/duplicates/get-signature";

export const GET = endpoint(({ viewer, param }) => getSignature(viewer, param("signature")));

export const { POST, PUT, PATCH, DELETE, OPTIONS } = otherMethods("GET");
