import { refresh } from "next/cache";
import type { Viewer } from "@/lib/accounts/actor";
import { explainError, UNEXPECTED_ERROR } from "@/lib/explain-error";
import type { Result } from "@/lib/result";
import { sessionViewer } from "./viewer";

/** Runs a server action as the signed-in user. Next hides what an action throws, so failures are returned. */
export async function attempt<Value>(act: (viewer: Viewer) => Promise<Value>): Promise<Result<Value>> {
  try {
    return { ok: true, value: await act(await sessionViewer()) };
  } catch (error) {
    const { code, message } = explainError(error) ?? { code: "unavailable", message: UNEXPECTED_ERROR };
    return { ok: false, code, message };
  }
}

/** The same for a change that the page must show: the new page comes back with the answer. */
export async function change<Value>(act: (viewer: Viewer) => Promise<Value>): Promise<Result<Value>> {
  const result = await attempt(act);
  if (result.ok) refresh();
  return result;
}
