import type { Page } from "@/lib/db/cursor";
import { ERROR_STATUS, type ErrorCode, Refusal } from "@/lib/errors";
import { isRefusal } from "@/lib/explain-error";
import { LIMITS } from "@/lib/limits";
import { trackerUrl } from "@/lib/settings";
import { printable } from "./printable";

const TIMEOUT_MS = 10 * 60 * 1000;
const EXIT_CODES: Partial<Record<ErrorCode, number>> = {
  "not-found": 3,
  unauthenticated: 4,
  forbidden: 4,
  "rate-limited": 5,
  unavailable: 5,
};

interface Answer {
  error?: { code: string; message: string };
}

async function send(address: string, body?: object | Blob): Promise<Response> {
  const url = trackerUrl();
  const token = process.env.ICEBOX_TOKEN?.trim();
  // fetch would print a faulty header, secret and all.
  if (token && !/^[!-~]+$/.test(token)) throw new Refusal("unauthenticated", "ICEBOX_TOKEN does not hold a token.");
  const isFile = body instanceof Blob;
  return fetch(`${url}/api/v1${address}`, {
    method: body ? "POST" : "GET",
    headers: {
      ...(token && { authorization: `Bearer ${token}` }),
      ...(body && { "content-type": isFile ? "application/octet-stream" : "application/json" }),
    },
    body: isFile ? body : JSON.stringify(body),
    // A redirect would take the report to a place that nobody chose.
    redirect: "manual",
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch((error: Error) => {
    const { code, message } = (error.cause ?? error) as NodeJS.ErrnoException;
    throw new Refusal("unavailable", `Cannot reach ${url} (ICEBOX_URL): ${message || code}.`);
  });
}

/** Calls the tracker's REST API: a GET, or with a body a POST. */
export async function callTracker<Value>(address: string, body?: object | Blob): Promise<Value> {
  const response = await send(address, body);
  const answer = (await response.json().catch(() => null)) as Answer | null;
  if (response.ok && answer) return answer as Value;
  if (typeof answer?.error?.message !== "string") {
    throw new Refusal(
      "unavailable",
      `${trackerUrl()} (ICEBOX_URL) answered ${response.status}, and not as Icebox does.`,
    );
  }
  const { code, message } = answer.error;
  const hint = code === "unauthenticated" ? " Set ICEBOX_TOKEN to a token from your settings page." : "";
  throw new Refusal(code in ERROR_STATUS ? (code as ErrorCode) : "unavailable", message + hint);
}

interface Total {
  total?: number;
  isCapped?: boolean;
}

/** Follows a list's pages, up to `most` items. */
export async function fetchList<Item>(
  address: string,
  query: Record<string, string> = {},
  most: number = Number.POSITIVE_INFINITY,
): Promise<{ items: Item[] } & Total> {
  const items: Item[] = [];
  const search = new URLSearchParams(query);
  for (;;) {
    search.set("limit", String(Math.min(LIMITS.pageSize, most - items.length)));
    const page = await callTracker<Page<Item> & Total>(`${address}?${search}`);
    items.push(...page.items);
    if (!page.next || items.length >= most) return { items, total: page.total, isCapped: page.isCapped };
    search.set("cursor", page.next);
  }
}

/** Prints a refusal, and exits with the code for its kind, unless one is given. */
export function exitOnRefusal(error: unknown, exitCode?: number): void {
  if (!isRefusal(error)) throw error;
  console.error(`icebox: ${printable(error.message)}`);
  process.exitCode = exitCode ?? EXIT_CODES[error.code] ?? 1;
}
