import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import path from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as delay } from "node:timers/promises";
import { packageRoot } from "../package-root";
import { makeDataFolder } from "./data-folder";
import { freePort } from "./free-port";
import { createPostgresDatabase, TEST_SERVER_URL } from "./postgres";
import { removeFolder } from "./temporary-folder";

export type Environment = Record<string, string>;

export interface CliResult {
  /** Null if a signal ended it. */
  code: number | null;
  stdout: string;
  stderr: string;
}

export interface RunningCommand {
  pid: number;
  /** Resolves to the exit code, or null if a signal ended it. */
  exited: Promise<number | null>;
  hasEnded(): boolean;
  /** What it has printed so far, on both streams. */
  output(): string;
  stop(): Promise<void>;
}

export interface Tracker extends RunningCommand {
  url: string;
  /** The settings that it was started with. */
  env: Environment;
  /** Runs `icebox` with the server's settings. A failure shows in `code`. */
  cli(args: string[], stdin?: string): Promise<CliResult>;
  /** Stops the server, and removes its database unless the caller supplied one. */
  stop(): Promise<void>;
}

// The bundle, not the launcher: a test must not start a build.
const CLI = path.join(packageRoot(), "dist/cli.js");
const START_TIMEOUT_MS = 50_000;
const POLL_MS = 50;

export function spawnCli(args: string[], env: Environment): ChildProcessWithoutNullStreams {
  if (!existsSync(CLI)) throw new Error("Icebox is not built. Run: npm run build");
  // The developer's own settings may name a real tracker.
  const inherited = Object.entries(process.env).filter(([name]) => !/^(ICEBOX_|AUTH_|DATABASE_URL$|PORT$)/.test(name));
  return spawn(process.execPath, [CLI, ...args], {
    env: { ...Object.fromEntries(inherited), NODE_ENV: "production", ICEBOX_RUN_JOBS: "0", ...env },
  });
}

export async function runCli(args: string[], env: Environment, stdin: string = ""): Promise<CliResult> {
  const child = spawnCli(args, env);
  // A command may end without reading its input.
  child.stdin.on("error", () => {}).end(stdin);
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { code, stdout, stderr };
}

export function startCommand(args: string[], env: Environment): RunningCommand {
  const child = spawnCli(args, env);
  const exited = once(child, "close").then(([code]): number | null => code);
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (chunk: string) => {
      output += chunk;
    });
  }
  return {
    pid: child.pid as number,
    exited,
    hasEnded: () => child.exitCode !== null || child.signalCode !== null,
    output: () => output,
    async stop() {
      child.kill();
      await exited;
    },
  };
}

async function createStorage(env: Environment): Promise<{ env: Environment; remove(): Promise<void> }> {
  if (env.ICEBOX_DATA || env.DATABASE_URL) return { env: {}, remove: async () => {} };
  if (TEST_SERVER_URL) {
    const { url, remove } = await createPostgresDatabase(TEST_SERVER_URL);
    return { env: { DATABASE_URL: url }, remove };
  }
  const dataDir = await makeDataFolder();
  return { env: { ICEBOX_DATA: dataDir }, remove: async () => removeFolder(dataDir) };
}

async function isHealthy(url: string): Promise<boolean> {
  const response = await fetch(`${url}/api/v1/health`).catch(() => undefined);
  await response?.arrayBuffer();
  return response?.ok ?? false;
}

/** Starts the built `icebox serve` on a free port and an empty database, unless `overrides` names either. */
export async function startTracker(overrides: Environment = {}): Promise<Tracker> {
  const storage = await createStorage(overrides);
  const env = { PORT: String(await freePort()), ...storage.env, ...overrides };
  const url = `http://localhost:${env.PORT}`;
  const server = startCommand(["serve"], env);

  async function stop(): Promise<void> {
    await server.stop();
    await storage.remove();
  }

  const deadline = Date.now() + START_TIMEOUT_MS;
  while (!(await isHealthy(url))) {
    if (server.hasEnded() || Date.now() > deadline) {
      await stop();
      throw new Error(`The tracker did not start.\n${server.output()}`);
    }
    await delay(POLL_MS);
  }
  return { ...server, url, env, cli: (args, stdin) => runCli(args, env, stdin), stop };
}
