import { mkdtempSync, rmSync } from "node:fs";
import os from "node:os";
import path from "node:path";

export function makeTemporaryFolder(): string {
  return mkdtempSync(path.join(os.tmpdir(), "icebox-test-"));
}

export function removeFolder(dir: string): void {
  rmSync(dir, { recursive: true, force: true, maxRetries: 5 });
}
