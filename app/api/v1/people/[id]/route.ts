import { endpoint } from "@/app/_server/endpoint";
import { otherMethods } from "@/app/_server/other-methods";
import { readJson } from "@/app/_server/request-body";
import { updatePerson } from "@/lib/accounts/people";

export const PATCH = endpoint(async ({ viewer, id, request }) =>
  updatePerson(viewer, id("id"), await readJson(request)),
);

export const { GET, POST, PUT, DELETE, OPTIONS } = otherMethods("PATCH");
