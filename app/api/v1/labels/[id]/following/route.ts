import { endpoint } from "@/app/_server/endpoint";
import { otherMethods } from "@/app/_server/other-methods";
import { followLabel } from "@/lib/notifications/following";

export const PUT = endpoint(({ viewer, id }) => followLabel(viewer, id("id"), true));

export const DELETE = endpoint(({ viewer, id }) => followLabel(viewer, id("id"), false));

export const { GET, POST, PATCH, OPTIONS } = otherMethods("PUT", "DELETE");
