import { setTimeout as delay } from "node:timers/promises";
import { Refusal } from "@/lib/errors";
import { describeFailure, fetchWithin } from "./fetch-within";

const MAX_RETRIES = 6;
const TIMEOUT_MS = 60_000;
const LONGEST_WAIT_SECONDS = 3700;

export interface ApiOptions {
  /** The origin of github.com or of a GitHub Enterprise Server. */
  url: string;
  token?: string;
  onWait?: (seconds: number, reason: string) => void;
  wait?: (milliseconds: number) => Promise<void>;
}

interface Answer {
  status: number;
  headers: Headers;
  /** Undefined if it is not JSON. */
  body: unknown;
  url: string;
}

function apiRoot({ url }: ApiOptions): string {
  return url === "https://github.com" ? "https://api.github.com" : `${url}/api/v3`;
}

function messageOf({ status, body }: Answer): string {
  return `${status} ${String((body as { message?: unknown } | undefined)?.message ?? "").slice(0, 300)}`.trim();
}

/** GitHub's rule for its two kinds of rate limit. Null for any other answer, such as a 403 for want of access. */
function rateLimitSeconds(answer: Answer, attempt: number): number | null {
  const { status, headers } = answer;
  if (status !== 403 && status !== 429) return null;
  const number = (name: string): number => Number(headers.get(name) ?? Number.NaN);
  if (number("retry-after") >= 0) return number("retry-after");
  if (number("x-ratelimit-remaining") === 0 && number("x-ratelimit-reset") > 0) {
    // By GitHub's clock, since ours may be off.
    const now = Date.parse(headers.get("date") ?? "") || Date.now();
    return Math.max(0, Math.ceil(number("x-ratelimit-reset") - now / 1000)) + 1;
  }
  return status === 429 || /rate limit/i.test(messageOf(answer)) ? 60 * 2 ** attempt : null;
}

async function ask(options: ApiOptions, url: string): Promise<Answer> {
  const { origin } = new URL(apiRoot(options));
  const response = await fetchWithin(url, (to) => to.origin === origin, {
    headers: {
      accept: "application/vnd.github+json",
      "x-github-api-version": "2022-11-28",
      ...(options.token && { authorization: `Bearer ${options.token}` }),
    },
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  const body: unknown = await (response.ok ? response.json() : response.json().catch(() => undefined));
  return { status: response.status, headers: response.headers, body, url: response.url };
}

async function request(options: ApiOptions, url: string): Promise<Answer> {
  for (let attempt = 0; ; attempt++) {
    const answer = await ask(options, url).catch((error: Error) => error);
    if (answer instanceof Refusal) throw answer;
    const failed = answer instanceof Error;
    if (!failed && answer.status === 200) return answer;
    const reason = failed
      ? `The request to GitHub failed: ${describeFailure(answer)}`
      : `GitHub answered ${messageOf(answer)}`;
    const seconds = failed || answer.status >= 500 ? 2 ** attempt : rateLimitSeconds(answer, attempt);
    if (seconds === null || attempt === MAX_RETRIES) {
      throw new Refusal(!failed && [404, 410].includes(answer.status) ? "not-found" : "unavailable", reason);
    }
    const wait = Math.min(seconds, LONGEST_WAIT_SECONDS);
    options.onWait?.(wait, reason);
    await (options.wait ?? delay)(wait * 1000);
  }
}

export async function getObject(options: ApiOptions, path: string): Promise<unknown> {
  return (await request(options, apiRoot(options) + path)).body;
}

/** Follows the Link header, since GitHub refuses high page numbers. */
export async function* getPages(options: ApiOptions, path: string): AsyncGenerator<unknown[]> {
  const seen = new Set<string>();
  for (let next: string | undefined = apiRoot(options) + path; next && !seen.has(next); ) {
    seen.add(next);
    const { body, headers, url }: Answer = await request(options, next);
    if (!Array.isArray(body)) throw new Refusal("unavailable", `GitHub's answer for ${path} is not a list.`);
    yield body;
    const link = /<([^<>]+)>\s*;\s*rel="?next\b/.exec(headers.get("link") ?? "")?.[1];
    next = link && new URL(link, url).href;
  }
}
