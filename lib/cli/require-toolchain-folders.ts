import { existsSync } from "node:fs";
import { Refusal } from "@/lib/errors";
import { settings } from "@/lib/settings";

/** A mistyped folder would otherwise show only as runs that never start. */
export function requireToolchainFolders(): void {
  const missing = settings().toolchainFolders.find((folder) => !existsSync(folder));
  if (missing) throw new Refusal("invalid", `ICEBOX_TOOLCHAINS names ${missing}, which does not exist.`);
}
