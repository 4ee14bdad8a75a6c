import type { NextRequest } from "next/server";
import type { Viewer } from "@/lib/accounts/actor";
import { ERROR_STATUS, Refusal } from "@/lib/errors";
import { explainError, UNEXPECTED_ERROR } from "@/lib/explain-error";
import { parseId } from "@/lib/parse-input";
import { settings } from "@/lib/settings";
import { bearerToken, currentViewer } from "./viewer";

export interface Call {
  request: NextRequest;
  viewer: Viewer;
  query: Record<string, string>;
  /** A number in the address, by the name of its folder. */
  id(name: string): number;
  /** The same for a text. */
  param(name: string): string;
}

type RouteHandler = (request: NextRequest, context: { params: Promise<unknown> }) => Promise<Response>;

export function errorResponse(error: unknown): Response {
  const refusal = explainError(error);
  const { code, message } = refusal ?? { code: "internal", message: UNEXPECTED_ERROR };
  return Response.json({ error: { code, message } }, { status: refusal ? ERROR_STATUS[refusal.code] : 500 });
}

/** Browsers attach the session cookie to requests that other sites make, but also say who made them. */
function isFromOwnPage({ headers }: NextRequest): boolean {
  const origin = headers.get("origin");
  return origin === settings().url || origin?.replace(/^https?:\/\//, "") === headers.get("host");
}

async function callerOf(request: NextRequest, onlyReads: boolean): Promise<Viewer> {
  const viewer = await currentViewer();
  const isSafeMethod = ["GET", "HEAD"].includes(request.method);
  if (bearerToken(request.headers)) {
    if (!viewer) throw new Refusal("unauthenticated", "The API token is wrong, expired or revoked.");
    if (viewer.limits?.readOnly && !isSafeMethod && !onlyReads)
      throw new Refusal("forbidden", "This token is read-only.");
  } else if (viewer && !isSafeMethod && !isFromOwnPage(request)) {
    throw new Refusal("forbidden", "A session works only from the tracker's own pages. Use an API token.");
  }
  return viewer;
}

/** A REST handler. What `handle` returns is sent as JSON with `status`, unless it is a Response. */
export function endpoint(
  handle: (call: Call) => Promise<unknown>,
  status = 200,
  { onlyReads = false } = {},
): RouteHandler {
  return async (request, context) => {
    try {
      const params = (await context.params) as Record<string, string>;
      const answer = await handle({
        request,
        viewer: await callerOf(request, onlyReads),
        query: Object.fromEntries(request.nextUrl.searchParams),
        id: (name) => parseId(params[name] ?? ""),
        param: (name) => params[name] ?? "",
      });
      if (answer instanceof Response) return answer;
      if (answer === undefined) return new Response(null, { status: 204 });
      return Response.json(answer, { status, headers: { "cache-control": "no-store" } });
    } catch (error) {
      return errorResponse(error);
    }
  };
}

/** A POST that changes nothing, and so takes a read-only token. */
export function readingEndpoint(handle: (call: Call) => Promise<unknown>): RouteHandler {
  return endpoint(handle, 200, { onlyReads: true });
}
