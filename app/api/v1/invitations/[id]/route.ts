import { endpoint } from "@/app/_server/endpoint";
import { otherMethods } from "@/app/_server/other-methods";
import { revokeInvitation } from "@/lib/accounts/links";

export const DELETE = endpoint(({ viewer, id }) => revokeInvitation(viewer, id("id")));

export const { GET, POST, PUT, PATCH, OPTIONS } = otherMethods("DELETE");
