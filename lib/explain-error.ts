import { Refusal } from "./errors";

const DATABASE_DOWN =
  /ECONNREFUSED|ECONNRESET|EPIPE|\.s\.PGSQL|Can't reach database|Connection terminated|closed the connection|terminating connection|database system is|timeout exceeded when trying to connect|Unable to start a transaction/;

/** By name, since the launcher and Next's bundles each hold their own copy of the class. */
export function isRefusal(error: unknown): error is Refusal {
  return error instanceof Error && error.name === "Refusal";
}

/** What a user may be told about an error; null for a fault of ours, which is logged instead. */
export function explainError(error: unknown): Refusal | null {
  if (isRefusal(error)) return error;
  console.error(error);
  const description = `${(error as { code?: string } | null)?.code} ${error}`;
  return DATABASE_DOWN.test(description)
    ? new Refusal("unavailable", "The database cannot be reached. Try again in a moment.")
    : null;
}

export const UNEXPECTED_ERROR = "Something went wrong on the server. Its log has the details.";
