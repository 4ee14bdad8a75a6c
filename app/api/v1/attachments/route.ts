import { endpoint } from "@/app/_server/endpoint";
import { uploadOf } from "@/app/_server/request-body";
import { uploadAttachment } from "@/lib/attachments/upload-attachment";

export const POST = endpoint(
  ({ viewer, request, query }) => uploadAttachment(viewer, uploadOf(request, null), query),
  201,
);
