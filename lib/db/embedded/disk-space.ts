import { statfsSync } from "node:fs";
import { MEBIBYTE } from "../../limits";

/** Postgres adds to its log in files of this size, and stops if it cannot. */
const LOG_SEGMENT_BYTES = 16 * MEBIBYTE;

export function isDiskFull(dataDir: string): boolean {
  try {
    const { bavail, bsize } = statfsSync(dataDir);
    return bavail * bsize < LOG_SEGMENT_BYTES;
  } catch {
    // The folder is gone, which is another fault.
    return false;
  }
}
