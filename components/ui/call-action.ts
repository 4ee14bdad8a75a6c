import type { Result } from "@/lib/result";

/** A server action throws when the network does. That must be a message, not the loss of the page. */
export async function callAction<Value>(call: () => Promise<Result<Value>>): Promise<Result<Value>> {
  try {
    return await call();
  } catch {
    return {
      ok: false,
      code: "unavailable",
      message: "The server did not answer. Check your connection and try again.",
    };
  }
}
