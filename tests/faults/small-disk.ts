import { execFileSync, spawnSync } from "node:child_process";
import { appendFileSync, rmSync } from "node:fs";
import path from "node:path";
import { MEBIBYTE } from "@/lib/limits";
import { makeTemporaryFolder, removeFolder } from "@/lib/testing/temporary-folder";

const SIZE_MB = 256;

const mountArguments = (folder: string): string[] => ["-t", "tmpfs", "-o", `size=${SIZE_MB}m`, "tmpfs", folder];

// Lazily, since the embedded database may outlive its server by a moment.
const unmount = (folder: string): void => void execFileSync("umount", ["-l", folder]);

/** Why this user cannot have a small disk, or null. */
export function whyNoSmallDisk(): string | null {
  const folder = makeTemporaryFolder();
  const { status } = spawnSync("mount", mountArguments(folder));
  if (status === 0) unmount(folder);
  removeFolder(folder);
  return status === 0 ? null : "It needs the right to mount a tmpfs, which root has on Linux.";
}

/** Returns the function that unmounts it. */
export function mountSmallDisk(folder: string): () => void {
  execFileSync("mount", mountArguments(folder));
  return () => unmount(folder);
}

/** Takes all the room that is left, and returns the function that gives it back. */
export function fillDisk(folder: string): () => void {
  const [ballast, block] = [path.join(folder, "ballast"), Buffer.alloc(MEBIBYTE)];
  try {
    // The bound is for a folder that is not on a small disk after all.
    for (let written = 0; written <= SIZE_MB; written++) appendFileSync(ballast, block);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOSPC") return () => rmSync(ballast, { force: true });
    throw error;
  }
  throw new Error(`${folder} does not fill up.`);
}
