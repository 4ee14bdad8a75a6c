import { endpoint } from "@/app/_server/endpoint";
import { otherMethods } from "@/app/_server/other-methods";
import { readJson } from "@/app/_server/request-body";
import { deleteAttachment, updateAttachment } from "@/lib/attachments/change-attachment";
import { getAttachment } from "@/lib/attachments/get-attachments";

export const GET = endpoint(({ viewer, id }) => getAttachment(viewer, id("id")));

export const PATCH = endpoint(async ({ viewer, id, request }) =>
  updateAttachment(viewer, id("id"), await readJson(request)),
);

export const DELETE = endpoint(({ viewer, id }) => deleteAttachment(viewer, id("id")));

export const { POST, PUT, OPTIONS } = otherMethods("GET", "PATCH", "DELETE");
