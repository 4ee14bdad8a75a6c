import { endpoint } from "@/app/_server/endpoint";
import { otherMethods } from "@/app/_server/other-methods";
import { uploadOf } from "@/app/_server/request-body";
import { uploadAttachment } from "@/lib/attachments/upload-attachment";

export const POST = endpoint(
  ({ viewer, request, query }) => uploadAttachment(viewer, uploadOf(request, null), query),
  201,
);

export const { GET, PUT, PATCH, DELETE, OPTIONS } = otherMethods("POST");
