import { endpoint } from "@/app/_server/endpoint";
import { otherMethods } from "@/app/_server/other-methods";
import { deleteEvent } from "@/lib/moderation/delete-event";

export const DELETE = endpoint(({ viewer, id }) => deleteEvent(viewer, id("number"), id("id")));

export const { GET, POST, PUT, PATCH, OPTIONS } = otherMethods("DELETE");
