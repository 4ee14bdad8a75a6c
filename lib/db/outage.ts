import { settings } from "../settings";
import { isDiskFull } from "./embedded/disk-space";

export type Outage = "disk-full" | "unreachable";

const DISK_FULL = "53100";
/** How PostgreSQL 15 turns a new connection away on a full disk, with no code of its own and in no other language. */
const DISK_FULL_MESSAGE = "could not write init file";

const UNREACHABLE_CODES = [
  // PostgreSQL's: a broken connection, too many of them, and a server that is stopping or starting.
  /^(08|57P0|53300)/,
  // Node's. The name of a container does not resolve while it restarts.
  /^(ECONNREFUSED|ECONNRESET|EPIPE|ETIMEDOUT|EHOSTUNREACH|ENETUNREACH|ENOTFOUND|EAI_AGAIN)$/,
  // Prisma's names for Node's, and its adapter's, which the start and the end of a transaction throw unwrapped.
  /^(P1001|P1008|P1017|DatabaseNotReachable|SocketTimeout|ConnectionClosed)$/,
];

/** The driver and Prisma give these no code of their own. */
const UNREACHABLE_MESSAGE =
  /\.s\.PGSQL|Connection terminated|is not queryable|timeout exceeded when trying to connect|Unable to start a transaction/;

interface DatabaseFailure {
  code?: string;
  cause?: { originalCode?: string; kind?: string };
  meta?: { driverAdapterError?: DatabaseFailure };
}

/** Prisma keeps PostgreSQL's code inside its own error. The message will not do: it is in the server's language. */
function codeOf({ code, cause, meta }: DatabaseFailure): string {
  return (meta?.driverAdapterError?.cause ?? cause)?.originalCode ?? code ?? cause?.kind ?? "";
}

/** Why the database cannot do its work just now, or null if the error has another cause. */
export function outageOf(error: unknown): Outage | null {
  if (!(error instanceof Error)) return null;
  const code = codeOf(error as DatabaseFailure);
  if (code === DISK_FULL || error.message.includes(DISK_FULL_MESSAGE)) return "disk-full";
  if (!UNREACHABLE_CODES.some((codes) => codes.test(code)) && !UNREACHABLE_MESSAGE.test(error.message)) return null;
  // A database that cannot write its log stops without a word.
  return !settings().databaseUrl && isDiskFull(settings().dataDir) ? "disk-full" : "unreachable";
}
