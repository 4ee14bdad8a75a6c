import { errorResponse } from "@/app/_server/endpoint";
import { getTrackerState } from "@/lib/accounts/tracker";

export const dynamic = "force-dynamic";

export function GET(): Promise<Response> {
  return getTrackerState().then(() => Response.json({ status: "ok" }), errorResponse);
}
