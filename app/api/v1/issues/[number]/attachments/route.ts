import { endpoint } from "@/app/_server/endpoint";
import { uploadOnce } from "@/app/_server/once";
import { otherMethods } from "@/app/_server/other-methods";
import { listAttachments } from "@/lib/attachments/get-attachments";

export const GET = endpoint(async ({ viewer, id }) => ({
  items: await listAttachments(viewer, id("number")),
  next: null,
}));

export const POST = endpoint((call) => uploadOnce(call, call.id("number")), 201, { rate: "upload" });

export const { PUT, PATCH, DELETE, OPTIONS } = otherMethods("GET", "POST");
