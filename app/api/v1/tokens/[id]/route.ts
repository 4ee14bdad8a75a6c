import { endpoint } from "@/app/_server/endpoint";
import { otherMethods } from "@/app/_server/other-methods";
import { revokeCredential } from "@/lib/accounts/credentials";

export const DELETE = endpoint(({ viewer, id }) => revokeCredential(viewer, id("id")));

export const { GET, POST, PUT, PATCH, OPTIONS } = otherMethods("DELETE");
