import { endpoint } from "@/app/_server/endpoint";
import { otherMethods } from "@/app/_server/other-methods";
import { revokeAccess } from "@/lib/accounts/people";

export const DELETE = endpoint(({ viewer, id }) => revokeAccess(viewer, id("id")));

export const { GET, POST, PUT, PATCH, OPTIONS } = otherMethods("DELETE");
