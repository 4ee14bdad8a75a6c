import { Refusal } from "@/lib/errors";
import { errorResponse } from "./endpoint";

type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE" | "OPTIONS";

/** Handlers for the methods that a route does not take. Next's own 405 has no body. */
export function otherMethods<Allowed extends Method>(
  ...allowed: Allowed[]
): Omit<Record<Method, () => Response>, Allowed> {
  function refuse(): Response {
    const response = errorResponse(new Refusal("method-not-allowed", `This address takes ${allowed.join(", ")}.`));
    response.headers.set("allow", allowed.join(", "));
    return response;
  }
  return { GET: refuse, POST: refuse, PUT: refuse, PATCH: refuse, DELETE: refuse, OPTIONS: refuse } as Record<
    Method,
    () => Response
  >;
}
