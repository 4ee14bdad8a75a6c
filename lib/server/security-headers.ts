import { randomUUID } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import type { Settings } from "../settings";

/** Chromium holds every redirect after a form to form-action, and a provider may redirect to any host of its own. */
function formTargets({ url, github, oidc }: Settings): string[] {
  return ["'self'", url, ...(github || oidc ? ["https:"] : []), ...(oidc ? [new URL(oidc.issuer).origin] : [])];
}

function contentSecurityPolicy(settings: Settings, dev: boolean): string {
  const nonce = randomUUID();
  return [
    "default-src 'self'",
    // Not 'self': uploads come from this origin too. React's development build uses eval.
    `script-src 'nonce-${nonce}' 'strict-dynamic'${dev ? " 'unsafe-eval'" : ""}`,
    // Style attributes, and the style element with which a dialog locks scrolling.
    "style-src 'self' 'unsafe-inline'",
    // Icons are data addresses in the style sheet.
    "img-src 'self' data:",
    "object-src 'none'",
    "base-uri 'none'",
    "frame-ancestors 'none'",
    `form-action ${formTargets(settings).join(" ")}`,
  ].join("; ");
}

/** Gives the response each security header that its route does not set itself. */
export function secure(request: IncomingMessage, response: ServerResponse, settings: Settings, dev: boolean): void {
  const policy = contentSecurityPolicy(settings, dev);
  // Next reads the nonce for its scripts from the request.
  request.headers["content-security-policy"] = policy;

  const defaults: Record<string, string> = {
    "content-security-policy": policy,
    "cross-origin-opener-policy": "same-origin",
    // Set-up, invitation and reset links hold secrets.
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
    "x-frame-options": "DENY",
    ...(settings.url.startsWith("https:") && { "strict-transport-security": "max-age=31536000" }),
  };
  // Set at the last moment, because Next drops a route's header if the response already has one.
  const writeHead = response.writeHead;
  response.writeHead = (...args: unknown[]): ServerResponse => {
    for (const [name, value] of Object.entries(defaults)) {
      if (!response.hasHeader(name)) response.setHeader(name, value);
    }
    return Reflect.apply(writeHead, response, args);
  };
}
