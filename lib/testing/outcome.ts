import type { ErrorCode } from "../errors";
import { isRefusal } from "../explain-error";

/** "ok", or the code of the refusal. Any other error is thrown on. */
export async function outcomeOf(act: () => unknown): Promise<ErrorCode | "ok"> {
  try {
    await act();
    return "ok";
  } catch (error) {
    if (isRefusal(error)) return error.code;
    throw error;
  }
}
