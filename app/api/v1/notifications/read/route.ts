import { endpoint } from "@/app/_server/endpoint";
import { otherMethods } from "@/app/_server/other-methods";
import { readJson } from "@/app/_server/request-body";
import { markRead } from "@/lib/notifications/inbox";

export const POST = endpoint(async ({ viewer, request }) => markRead(viewer, await readJson(request)));

export const { GET, PUT, PATCH, DELETE, OPTIONS } = otherMethods("POST");
