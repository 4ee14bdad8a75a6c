import { endpoint } from "@/app/_server/endpoint";
import { listLabels } from "@/lib/labels/labels";

export const GET = endpoint(async ({ viewer }) => ({ items: await listLabels(viewer), next: null }));
