import { errorResponse } from "@/app/_server/endpoint";
import { otherMethods } from "@/app/_server/other-methods";
import { getTrackerState } from "@/lib/accounts/tracker";

export const dynamic = "force-dynamic";

export function GET(): Promise<Response> {
  return getTrackerState().then(() => Response.json({ status: "ok" }), errorResponse);
}

export const { POST, PUT, PATCH, DELETE, OPTIONS } = otherMethods("GET");
