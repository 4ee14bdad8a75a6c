import { readFileSync } from "node:fs";
import path from "node:path";
import { packageRoot } from "../package-root";

/** One of the small programs that crash real compilers. */
export function reproducer(name: string): string {
  return readFileSync(path.join(packageRoot(), "lib/compilers/cases", name), "utf8");
}
