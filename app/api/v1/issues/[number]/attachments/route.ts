import { endpoint } from "@/app/_server/endpoint";
import { otherMethods } from "@/app/_server/other-methods";
import { uploadOf } from "@/app/_server/request-body";
import { listAttachments } from "@/lib/attachments/get-attachments";
import { uploadAttachment } from "@/lib/attachments/upload-attachment";

export const GET = endpoint(async ({ viewer, id }) => ({
  items: await listAttachments(viewer, id("number")),
  next: null,
}));

export const POST = endpoint(
  ({ viewer, id, request, query }) => uploadAttachment(viewer, uploadOf(request, id("number")), query),
  201,
);

export const { PUT, PATCH, DELETE, OPTIONS } = otherMethods("GET", "POST");
