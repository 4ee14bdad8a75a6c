import { endpoint } from "@/app/_server/endpoint";
import { wholeList } from "@/app/_server/lists";
import { uploadOnce } from "@/app/_server/once";
import { otherMethods } from "@/app/_server/other-methods";
import { listAttachments } from "@/lib/attachments/get-attachments";

export const GET = endpoint(async ({ viewer, id }) => wholeList(await listAttachments(viewer, id("number"))));

export const POST = endpoint((call) => uploadOnce(call, call.id("number")), 201, { rate: "upload" });

export const { PUT, PATCH, DELETE, OPTIONS } = otherMethods("GET", "POST");
