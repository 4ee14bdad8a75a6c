import pg from "pg";
import { Refusal } from "../errors";

const TIMEOUT_MS = 10_000;

const CAUSES: Record<string, string> = {
  ECONNREFUSED: "the connection was refused. Is PostgreSQL running there?",
  ENOENT: "there is no socket in that folder. Is PostgreSQL running?",
  ENOTFOUND: "the host name is not known.",
  EAI_AGAIN: "the host name could not be looked up.",
};

/** One connection outside the pool. A failure names its cause, and never the password. */
export async function connect(url: string): Promise<pg.Client> {
  const client = createClient(url);
  // A broken connection also fails the query in flight; unheard, the event would end the process.
  client.on("error", () => {});
  try {
    await client.connect();
    return client;
  } catch (error) {
    await client.end();
    const place = `${client.host}:${client.port}`;
    throw new Refusal("unavailable", `Cannot use the database at ${place} (DATABASE_URL): ${describe(error as Error)}`);
  }
}

export async function withClient<Value>(url: string, use: (client: pg.Client) => Promise<Value>): Promise<Value> {
  const client = await connect(url);
  return use(client).finally(() => client.end());
}

function createClient(url: string): pg.Client {
  try {
    return new pg.Client({ connectionString: url, connectionTimeoutMillis: TIMEOUT_MS });
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const cause = code === "ERR_INVALID_URL" ? "percent-encode any / ? # or @ in the password" : message;
    throw new Refusal("invalid", `DATABASE_URL cannot be read: ${cause}.`);
  }
}

function describe({ code, message }: NodeJS.ErrnoException): string {
  if (message === "timeout expired") return `it did not answer within ${TIMEOUT_MS / 1000} seconds.`;
  return CAUSES[code ?? ""] ?? `${message || code}.`;
}
