import { endpoint } from "@/app/_server/endpoint";
import { otherMethods } from "@/app/_server/other-methods";
import { getOverview } from "@/lib/overview/get-overview";

export const GET = endpoint(({ viewer }) => getOverview(viewer));

export const { POST, PUT, PATCH, DELETE, OPTIONS } = otherMethods("GET");
