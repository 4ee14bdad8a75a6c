import { Refusal } from "@/lib/errors";

const MAX_REDIRECTS = 10;

/** A GET that follows redirects, and sends nothing at all to an address that is not allowed. */
export async function fetchWithin(
  address: string,
  isAllowed: (url: URL) => boolean,
  init: { headers?: Record<string, string>; signal: AbortSignal },
): Promise<Response> {
  let url = new URL(address);
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    if (!isAllowed(url))
      throw new Refusal("forbidden", `GitHub pointed to another host, ${url.host}, which was not followed.`);
    const response = await fetch(url, {
      headers: { "user-agent": "icebox", ...init.headers },
      signal: init.signal,
      redirect: "manual",
    });
    const location = response.headers.get("location");
    if (!location || response.status < 300 || response.status >= 400) return response;
    await response.body?.cancel();
    url = new URL(location, url);
  }
  throw new Refusal("unavailable", "GitHub redirected too many times.");
}

/** Node says "fetch failed", and gives the reason as its cause. */
export function describeFailure({ cause, message }: Error): string {
  return cause instanceof Error ? cause.message || message : message;
}
