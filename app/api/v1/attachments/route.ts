import { endpoint } from "@/app/_server/endpoint";
import { uploadOnce } from "@/app/_server/once";
import { otherMethods } from "@/app/_server/other-methods";

export const POST = endpoint((call) => uploadOnce(call, null), 201, { rate: "upload" });

export const { GET, PUT, PATCH, DELETE, OPTIONS } = otherMethods("POST");
