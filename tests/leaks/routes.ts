import { readFileSync } from "node:fs";
import path from "node:path";
import { packageRoot } from "@/lib/package-root";

// What the build says that the tracker serves.

function manifest(name: string) {
  return JSON.parse(readFileSync(path.join(packageRoot(), ".next", name), "utf8"));
}

const { staticRoutes, dynamicRoutes } = manifest("routes-manifest.json");
/** From a source such as "/(account)/sign-in/page" to its route. */
const SOURCES: Record<string, string> = manifest("app-path-routes-manifest.json");

/** Next's own error pages have no address. */
export const ROUTES = Object.values(SOURCES).filter((route) => !route.startsWith("/_"));
export const PAGES = ROUTES.filter((route) =>
  Object.entries(SOURCES).some(([source, served]) => served === route && source.endsWith("/page")),
);

/** The route that Next picks for an address. */
export function routeOf(address: string): string | undefined {
  const [pathname] = address.split("?");
  return [...staticRoutes, ...dynamicRoutes].find(({ regex }) => new RegExp(regex).test(pathname))?.page;
}

export function anyAddressOf(route: string): string {
  return route.replace(/\[.*?\]/g, "1");
}

/** By name, each with a page that takes it. */
export const ACTIONS = new Map(
  Object.entries<{ exportedName: string; workers: object }>(manifest("server/server-reference-manifest.json").node).map(
    ([id, { exportedName, workers }], _, all) => {
      if (all.some(([other, action]) => other !== id && action.exportedName === exportedName))
        throw new Error(`Two actions are named ${exportedName}.`);
      const pages = Object.keys(workers).map((worker) => SOURCES[worker.replace(/^app/, "")]);
      return [exportedName, { id, page: anyAddressOf(pages.find((page) => ROUTES.includes(page))) }];
    },
  ),
);
