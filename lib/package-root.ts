import path from "node:path";
import { fileURLToPath } from "node:url";

/** The folder that holds Icebox's package.json, whether this runs from lib/ or from the bundle in dist/. */
export function packageRoot(): string {
  const here = path.dirname(fileURLToPath(import.meta.url));
  return path.dirname(here);
}
