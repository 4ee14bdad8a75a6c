import type { Suggestion } from "./suggestions";

/** Of two reports of one bug, the one that has the fix stays, and otherwise the earlier. */
export function isOriginalOf(number: number, match: Pick<Suggestion, "number" | "stateReason">): boolean {
  return match.number < number || match.stateReason === "fixed";
}
