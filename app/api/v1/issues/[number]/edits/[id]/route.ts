import { endpoint } from "@/app/_server/endpoint";
import { otherMethods } from "@/app/_server/other-methods";
import { deleteRevision } from "@/lib/moderation/delete-revision";

export const DELETE = endpoint(({ viewer, id }) => deleteRevision(viewer, id("number"), id("id")));

export const { GET, POST, PUT, PATCH, OPTIONS } = otherMethods("DELETE");
