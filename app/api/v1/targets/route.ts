import { endpoint } from "@/app/_server/endpoint";
import { wholeList } from "@/app/_server/lists";
import { otherMethods } from "@/app/_server/other-methods";
import { listFamilies } from "@/lib/overview/get-targets";

export const GET = endpoint(async ({ viewer }) => wholeList(await listFamilies(viewer)));

export const { POST, PUT, PATCH, DELETE, OPTIONS } = otherMethods("GET");
