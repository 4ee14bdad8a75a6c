export const CLOSE_REASONS = ["fixed", "duplicate", "not-reproducible", "invalid", "wont-fix"] as const;
export type CloseReason = (typeof CLOSE_REASONS)[number];

export const CLOSE_REASON_LABELS: Record<CloseReason, string> = {
  fixed: "Fixed",
  duplicate: "Duplicate",
  "not-reproducible": "Not reproducible",
  invalid: "Invalid",
  "wont-fix": "Won't fix",
};
