import { mkdtempSync, rmSync, symlinkSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { QUERY_SOCKET } from "./layout";

// The limit on macOS; Linux allows 107. Node cuts a longer path short without an error.
const LONGEST_SOCKET_PATH = 103;
const LINK_PREFIX = "icebox-";

export interface SocketDir {
  path: string;
  remove(): void;
}

function fits(dir: string): boolean {
  return Buffer.byteLength(path.join(dir, QUERY_SOCKET)) <= LONGEST_SOCKET_PATH;
}

/** A name for the folder that is short enough for a socket address: its own, or a private link to it. */
export function socketDir(runDir: string): SocketDir {
  if (fits(runDir)) return { path: runDir, remove(): void {} };
  const temporary = fits(path.join(os.tmpdir(), `${LINK_PREFIX}XXXXXX`, "run")) ? os.tmpdir() : "/tmp";
  const parent = mkdtempSync(path.join(temporary, LINK_PREFIX));
  const link = path.join(parent, "run");
  symlinkSync(runDir, link);
  return { path: link, remove: (): void => rmSync(parent, { recursive: true, force: true }) };
}
