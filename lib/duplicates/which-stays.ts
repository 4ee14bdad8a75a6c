import type { Suggestion } from "./suggestions";

type Report = Pick<Suggestion, "number" | "stateReason" | "confidential">;

/** Closing in favour of this would bury the bug, or leave its reporter with an issue that they cannot read. */
function canStandFor(original: Report, duplicate: Report): boolean {
  const isRejected = original.stateReason === "invalid" || original.stateReason === "not-reproducible";
  return !isRejected && (duplicate.confidential || !original.confidential);
}

/** Which of two reports of one bug to offer as the original: the fixed one, and otherwise the earlier. */
export function whichStays(open: Report, match: Report): Report | null {
  const isMatchFirst = match.number < open.number || match.stateReason === "fixed";
  if (isMatchFirst && canStandFor(match, open)) return match;
  if (match.stateReason === null && canStandFor(open, match)) return open;
  return canStandFor(match, open) && match.stateReason === null ? match : null;
}
