import { type Outage, outageOf } from "./db/outage";
import { Refusal } from "./errors";

const OUTAGES: Record<Outage, string> = {
  unreachable: "The database cannot be reached. Try again in a moment.",
  "disk-full": "The database's disk is full. Tell whoever runs this tracker, and try again once it has room.",
};

/** By name, since the launcher and Next's bundles each hold their own copy of the class. */
export function isRefusal(error: unknown): error is Refusal {
  return error instanceof Error && error.name === "Refusal";
}

/** What a user may be told about an error; null for a fault of ours, which is logged instead. */
export function explainError(error: unknown): Refusal | null {
  if (isRefusal(error)) return error;
  console.error(error);
  const outage = outageOf(error);
  return outage && new Refusal("unavailable", OUTAGES[outage]);
}

export const UNEXPECTED_ERROR = "Something went wrong on the server. Its log has the details.";
