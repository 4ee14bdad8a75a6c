import { endpoint } from "@/app/_server/endpoint";
import { wholeList } from "@/app/_server/lists";
import { otherMethods } from "@/app/_server/other-methods";
import { listReleases } from "@/lib/releases/get-release";

export const GET = endpoint(async ({ viewer }) => wholeList(await listReleases(viewer)));

export const { POST, PUT, PATCH, DELETE, OPTIONS } = otherMethods("GET");
