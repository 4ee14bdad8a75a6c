import { spawn } from "node:child_process";
import { closeSync, openSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import { Refusal } from "../../errors";
import { packageRoot } from "../../package-root";
import { isDiskFull } from "./disk-space";
import { LOG_FILE } from "./layout";

// Tests and scripts run from source, and may have no build. They end before most of V8's optimising pays off.
const ENTRY: string[] = import.meta.url.endsWith(".ts")
  ? ["--wasm-tiering-budget=100000000", "--import", "tsx", "lib/db/embedded/main.ts"]
  : ["dist/embedded-database.js"];

// Room for max_stack_depth, within the 8 MB that Linux and macOS give a main thread.
const STACK_KB = 7000;

/**
 * Starts the database process, which inherits the lock, and resolves when it listens. It then waits
 * for its first lease until the returned function is called or this process dies.
 */
export async function spawnDatabase(runDir: string, lock: number): Promise<() => void> {
  const logFile = path.join(runDir, LOG_FILE);
  // A file, not our stderr: the database may outlive this process, and would hold its pipe open.
  const log = openSync(logFile, "a", 0o600);
  const logStart = statSync(logFile).size;
  const child = spawn(process.execPath, [`--stack-size=${STACK_KB}`, ...ENTRY, path.dirname(runDir)], {
    cwd: packageRoot(),
    // Out of the terminal's process group, so that Ctrl-C leaves it to requests still in flight.
    detached: true,
    env: { ...process.env, NODE_OPTIONS: "" },
    stdio: ["ignore", log, log, "ipc", lock],
  });
  closeSync(log);

  await new Promise<void>((resolve, reject) => {
    const fail = (code: number | null, signal: string | null): void => {
      const logged = readFileSync(logFile).subarray(logStart).toString().trim() || `It ended with ${signal ?? code}.`;
      // The log is on that disk too.
      const reason = isDiskFull(runDir) ? `Its disk is full.\n${logged}` : logged;
      reject(new Refusal("unavailable", `The embedded database in ${path.dirname(runDir)} did not start.\n${reason}`));
    };
    child.once("error", reject).once("exit", fail);
    child.once("message", () => {
      child.off("exit", fail);
      resolve();
    });
  });
  return (): void => {
    if (child.connected) child.disconnect();
    child.unref();
  };
}
