import type { NextRequest } from "next/server";
import type { Viewer } from "@/lib/accounts/actor";
import { ERROR_STATUS, Refusal } from "@/lib/errors";
import { explainError, UNEXPECTED_ERROR } from "@/lib/explain-error";
import { parseId } from "@/lib/parse-input";
import { type Caller, limitRate } from "@/lib/rate-limits/limit-rate";
import type { RateName } from "@/lib/rate-limits/rates";
import { bearerToken, clientAddress, currentViewer, isFromOwnPage } from "./viewer";

export interface Call extends Caller {
  request: NextRequest;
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
  const status = refusal ? ERROR_STATUS[refusal.code] : 500;
  const wait = refusal?.retryAfterSeconds;
  return Response.json({ error: { code, message } }, { status, headers: wait ? { "retry-after": String(wait) } : {} });
}

function isSafe({ method }: NextRequest): boolean {
  return method === "GET" || method === "HEAD";
}

async function viewerOf(request: NextRequest, onlyReads: boolean): Promise<Viewer> {
  const viewer = await currentViewer();
  if (bearerToken(request.headers)) {
    if (!viewer) throw new Refusal("unauthenticated", "The API token is wrong, expired or revoked.");
    if (viewer.limits?.readOnly && !isSafe(request) && !onlyReads)
      throw new Refusal("forbidden", "This token is read-only.");
  } else if (viewer && !isSafe(request) && !isFromOwnPage(request.headers)) {
    throw new Refusal("forbidden", "A session works only from the tracker's own pages. Use an API token.");
  }
  return viewer;
}

interface Options {
  /** It takes a read-only token, whatever its method. */
  onlyReads?: boolean;
  /** What each call but a GET counts against. */
  rate?: RateName | null;
}

/** A REST handler. What `handle` returns is sent as JSON with `status`, unless it is a Response. */
export function endpoint(
  handle: (call: Call) => Promise<unknown>,
  status = 200,
  { onlyReads = false, rate = "write" }: Options = {},
): RouteHandler {
  return async (request, context) => {
    try {
      const params = (await context.params) as Record<string, string>;
      const caller = { viewer: await viewerOf(request, onlyReads), address: await clientAddress() };
      if (rate && !isSafe(request)) await limitRate(caller, rate);
      const answer = await handle({
        ...caller,
        request,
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
