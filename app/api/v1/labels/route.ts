import { endpoint } from "@/app/_server/endpoint";
import { otherMethods } from "@/app/_server/other-methods";
import { listLabels } from "@/lib/labels/labels";

export const GET = endpoint(async ({ viewer }) => ({ items: await listLabels(viewer), next: null }));

export const { POST, PUT, PATCH, DELETE, OPTIONS } = otherMethods("GET");
