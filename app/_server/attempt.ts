import { refresh } from "next/cache";
import { headers } from "next/headers";
import type { Viewer } from "@/lib/accounts/actor";
import { Refusal } from "@/lib/errors";
import { explainError, UNEXPECTED_ERROR } from "@/lib/explain-error";
import { limitRate } from "@/lib/rate-limits/limit-rate";
import type { RateName } from "@/lib/rate-limits/rates";
import type { Result } from "@/lib/result";
import { clientAddress, isFromOwnPage, sessionViewer } from "./viewer";

type Act<Value> = (viewer: Viewer) => Promise<Value>;

/** Runs a server action as the signed-in user. Next hides what an action throws, so failures are returned. */
export async function withoutLimit<Value>(act: Act<Value>): Promise<Result<Value>> {
  try {
    // Next refuses a foreign origin, but lets a request through that names none.
    if (!isFromOwnPage(await headers()))
      throw new Refusal("forbidden", "This works only from the tracker's own pages.");
    return { ok: true, value: await act(await sessionViewer()) };
  } catch (error) {
    const { code, message } = explainError(error) ?? { code: "unavailable", message: UNEXPECTED_ERROR };
    // An action answers 200 whatever happens, so the request's own line in the log does not tell.
    if (code === "rate-limited") console.warn("Refused a form from %s: %s", await clientAddress(), message);
    return { ok: false, code, message };
  }
}

/** The same under a rate limit. */
export function attempt<Value>(act: Act<Value>, rate: RateName = "write", bytes = 0): Promise<Result<Value>> {
  return withoutLimit(async (viewer) => {
    await limitRate({ viewer, address: await clientAddress() }, rate, bytes);
    return act(viewer);
  });
}

/** For work that stores nothing, and whose cost grows with `input`. */
export function examine<Value>(input: unknown, act: Act<Value>): Promise<Result<Value>> {
  return attempt(act, "analysis", JSON.stringify(input ?? "").length);
}

/** For a change that the page must show: the new page comes back with the answer. */
export async function change<Value>(act: Act<Value>): Promise<Result<Value>> {
  const result = await attempt(act);
  if (result.ok) refresh();
  return result;
}
