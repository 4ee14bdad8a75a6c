import { endpoint } from "@/app/_server/endpoint";
import { otherMethods } from "@/app/_server/other-methods";
import { readJson } from "@/app/_server/request-body";
import { deleteComment, editComment } from "@/lib/comments/change-comment";

export const PATCH = endpoint(async ({ viewer, id, request }) =>
  editComment(viewer, id("number"), id("id"), await readJson(request)),
);

export const DELETE = endpoint(({ viewer, id }) => deleteComment(viewer, id("number"), id("id")));

export const { GET, POST, PUT, OPTIONS } = otherMethods("PATCH", "DELETE");
