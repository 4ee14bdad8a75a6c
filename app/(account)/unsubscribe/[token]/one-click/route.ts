import { errorResponse } from "@/app/_server/endpoint";
import { unsubscribe } from "@/lib/notifications/mail/unsubscribe";
import { settings } from "@/lib/settings";

interface Context {
  params: Promise<{ token: string }>;
}

/** RFC 8058: the mail provider posts here with no cookie, and must not be redirected. */
export async function POST(_request: Request, { params }: Context): Promise<Response> {
  try {
    await unsubscribe((await params).token, "issue");
    return new Response("You no longer follow this issue.\n");
  } catch (error) {
    return errorResponse(error);
  }
}

/** A mail program without one-click opens the same address in a browser. */
export async function GET(_request: Request, { params }: Context): Promise<Response> {
  return Response.redirect(`${settings().url}/unsubscribe/${encodeURIComponent((await params).token)}`, 303);
}
