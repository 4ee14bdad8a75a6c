import { endpoint } from "@/app/_server/endpoint";
import { otherMethods } from "@/app/_server/other-methods";
import { createResetLink } from "@/lib/accounts/people";

export const POST = endpoint(async ({ viewer, id }) => ({ url: await createResetLink(viewer, id("id")) }), 201);

export const { GET, PUT, PATCH, DELETE, OPTIONS } = otherMethods("POST");
