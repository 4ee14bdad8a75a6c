import { cookies, headers } from "next/headers";
import { cache } from "react";
import type { Viewer } from "@/lib/accounts/actor";
import { authenticate } from "@/lib/accounts/credentials";
import { settings } from "@/lib/settings";

export function isHttps(): boolean {
  return settings().url.startsWith("https:");
}

export function sessionCookieName(): string {
  return isHttps() ? "__Host-icebox-session" : "icebox-session";
}

export async function sessionSecret(): Promise<string> {
  return (await cookies()).get(sessionCookieName())?.value ?? "";
}

/** `lib/server` sets the header, whatever the client sent. */
export async function clientAddress(): Promise<string> {
  return (await headers()).get("x-icebox-client") ?? "";
}

/** Browsers attach the session cookie to requests that other sites make, but also say who made them. */
export function isFromOwnPage(requestHeaders: Headers): boolean {
  const origin = requestHeaders.get("origin");
  return origin === settings().url || origin?.replace(/^https?:\/\//, "") === requestHeaders.get("host");
}

export function bearerToken(requestHeaders: Headers): string | undefined {
  return /^(?:bearer|token)\s+(\S+)/i.exec(requestHeaders.get("authorization") ?? "")?.[1];
}

/** One query, where next-auth's own `auth()` would add several milliseconds to every page. */
export async function sessionViewer(): Promise<Viewer> {
  const secret = await sessionSecret();
  return secret ? authenticate("session", secret) : null;
}

/** By API token if the request has one, else by session. */
export const currentViewer = cache(async (): Promise<Viewer> => {
  const token = bearerToken(await headers());
  return token ? authenticate("token", token) : sessionViewer();
});
