import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, chownSync, existsSync, mkdirSync, readdirSync } from "node:fs";
import path from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { connect, withClient } from "@/lib/db/connect";
import { query } from "@/lib/testing/query";
import type { FaultyDatabase } from "./faulty-database";

const VERSIONS = "/usr/lib/postgresql";
const newest = existsSync(VERSIONS) && Math.max(...readdirSync(VERSIONS).map(Number));
const BIN = path.join(VERSIONS, String(newest), "bin");

export const NO_POSTGRES: string | null = existsSync(path.join(BIN, "initdb"))
  ? null
  : `It needs PostgreSQL's programs under ${VERSIONS}.`;

const SHUTDOWN_SIGNALS = { fast: "SIGINT", immediate: "SIGQUIT" } as const;
const START_TIMEOUT_MS = 50_000;

/** PostgreSQL refuses to run as root. */
function owner(): { uid: number; gid: number } | undefined {
  if (process.getuid?.() !== 0) return undefined;
  const id = (flag: string): number => Number(execFileSync("id", [flag, "postgres"], { encoding: "utf8" }));
  return { uid: id("-u"), gid: id("-g") };
}

/** A PostgreSQL of the test's own in this empty folder, on a private socket. */
export async function createCluster(folder: string): Promise<FaultyDatabase> {
  const [data, user] = [path.join(folder, "data"), owner()];
  const options = { ...user, cwd: "/" };
  mkdirSync(data);
  chmodSync(folder, 0o711);
  if (user) chownSync(data, user.uid, user.gid);
  const flags = ["-U", "postgres", "-A", "trust", "-E", "UTF8", "--locale=C.UTF-8", "--no-sync"];
  execFileSync(path.join(BIN, "initdb"), ["-D", data, ...flags], options);
  const url = `postgresql://postgres@localhost:5432/postgres?host=${encodeURIComponent(data)}`;

  let postmaster: ChildProcess | undefined;
  let log = "";
  const isRunning = (): boolean => postmaster?.exitCode === null && postmaster.signalCode === null;

  function launch(): void {
    const args = ["-D", data, "-k", data, "-p", "5432", "-c", "listen_addresses="];
    postmaster = spawn(path.join(BIN, "postgres"), args, { ...options, stdio: ["ignore", "ignore", "pipe"] });
    postmaster.stderr?.on("data", (chunk) => {
      log = (log + chunk).slice(-2000);
    });
  }

  async function revive(): Promise<void> {
    for (const deadline = Date.now() + START_TIMEOUT_MS; Date.now() < deadline; await delay(50)) {
      // It gives up while a process of its last life is still ending.
      if (!isRunning()) launch();
      const client = await connect(url).catch(() => undefined);
      if (client) return client.end();
    }
    throw new Error(`PostgreSQL did not start.\n${log}`);
  }

  await revive();
  return {
    env: { DATABASE_URL: url },
    connected: (use) => withClient(url, use),
    async pids() {
      const children = await query(url, "SELECT pid FROM pg_stat_activity WHERE pid <> pg_backend_pid()");
      return [postmaster?.pid, ...children.map(({ pid }) => pid)];
    },
    revive,
    async stop(mode) {
      if (isRunning() && postmaster?.kill(SHUTDOWN_SIGNALS[mode])) await once(postmaster, "exit");
    },
  };
}
