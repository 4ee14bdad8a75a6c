import { headers } from "next/headers";
import { forbidden, notFound, redirect } from "next/navigation";
import type { Viewer } from "@/lib/accounts/actor";
import { isRefusal } from "@/lib/explain-error";
import { currentViewer } from "./viewer";

export type SearchParams = Promise<Record<string, string | string[] | undefined>>;

export function firstParam(value: string | string[] | undefined): string | undefined {
  return Array.isArray(value) ? value[0] : value;
}

/** Comes back to this page afterwards. */
export async function signInUrl(): Promise<string> {
  const path = (await headers()).get("x-icebox-path") ?? "/";
  // The account pages hold one-time links, and are nowhere to come back to.
  const isAccountPage = /^\/($|sign-|setup\/|invitation\/|reset-password\/|confirm-address\/|unsubscribe\/)/.test(path);
  return isAccountPage ? "/sign-in" : `/sign-in?${new URLSearchParams({ next: path })}`;
}

/** Loads a page's data as the viewer, and turns a refusal into the page that fits it. */
export async function loadPage<Data>(load: (viewer: Viewer) => Promise<Data>): Promise<Data> {
  try {
    return await load(await currentViewer());
  } catch (error) {
    if (!isRefusal(error)) throw error;
    if (error.code === "unauthenticated") redirect(await signInUrl());
    if (error.code === "forbidden") forbidden();
    if (error.code === "not-found") notFound();
    throw error;
  }
}
