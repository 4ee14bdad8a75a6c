import { endpoint } from "@/app/_server/endpoint";
import { wholeList } from "@/app/_server/lists";
import { otherMethods } from "@/app/_server/other-methods";
import { listWorkers } from "@/lib/runs/workers";

export const GET = endpoint(async ({ viewer }) => wholeList(await listWorkers(viewer)));

export const { POST, PUT, PATCH, DELETE, OPTIONS } = otherMethods("GET");
