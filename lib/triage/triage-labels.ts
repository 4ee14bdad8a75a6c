/** The labels that take an issue out of the triage inbox. */
export const CONFIRMED = "confirmed";
export const NEEDS_INFO = "needs-info";
