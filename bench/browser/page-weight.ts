import assert from "node:assert/strict";
import type { Page, Request } from "@playwright/test";
import { whenLive } from "@/e2e/fixtures/watch-pages";
import type { Rows } from "../table";

/** Long enough for what a page asks for when it is idle. */
const SETTLE_MS = 1500;

function totalLayoutShift(page: Page): Promise<number> {
  return page.evaluate(() => {
    const observer = new PerformanceObserver(() => {});
    observer.observe({ type: "layout-shift", buffered: true });
    return observer.takeRecords().reduce((sum, shift) => sum + shift.toJSON().value, 0);
  });
}

/** Loads a page with an empty cache, and scrolls to its end, since links are prefetched as they come into view. */
export async function weighPage(page: Page, path: string): Promise<Rows[string]> {
  const requests: Request[] = [];
  let untilLoad = 0;
  page.on("request", (request) => requests.push(request));
  page.once("load", () => {
    untilLoad = requests.length;
  });
  assert((await page.goto(path, { waitUntil: "networkidle" }))?.ok(), `${path} did not load.`);
  await whenLive(page);
  await page.waitForTimeout(SETTLE_MS);
  await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
  await page.waitForTimeout(SETTLE_MS);

  const scripts = requests.filter((request) => new URL(request.url()).pathname.endsWith(".js"));
  const sizes = await Promise.all(scripts.map((request) => request.sizes()));
  const headers = await Promise.all(requests.map((request) => request.allHeaders()));
  return {
    "JavaScript, KB of 1,000 bytes": sizes.reduce((sum, size) => sum + size.responseBodySize, 0) / 1000,
    "layout shift": await totalLayoutShift(page),
    requests: requests.length,
    "after load": requests.length - untilLoad,
    prefetches: headers.filter((each) => "next-router-prefetch" in each || "sec-purpose" in each).length,
  };
}
