import { endpoint } from "@/app/_server/endpoint";
import { otherMethods } from "@/app/_server/other-methods";
import { setCommentHidden } from "@/lib/moderation/hide-comment";

export const PUT = endpoint(({ viewer, id }) => setCommentHidden(viewer, id("number"), id("id"), true));

export const DELETE = endpoint(({ viewer, id }) => setCommentHidden(viewer, id("number"), id("id"), false));

export const { GET, POST, PATCH, OPTIONS } = otherMethods("PUT", "DELETE");
