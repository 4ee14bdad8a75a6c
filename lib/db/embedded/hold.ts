import { closeSync } from "node:fs";
import net from "node:net";
import path from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { Refusal } from "../../errors";
import { prepareRunDir, takeLock } from "./data-folder";
import { DATABASE_LOCK, LEASE_SOCKET, LOG_FILE } from "./layout";
import { socketDir } from "./socket-dir";
import { spawnDatabase } from "./spawn";

export interface EmbeddedDatabase {
  url: string;
  /** The database process; a restart changes it. */
  pid(): number;
  /** If no other process holds the database, resolves once it has shut down. */
  release(): Promise<void>;
}

interface Lease {
  socket: net.Socket;
  pid: number;
}

// Long enough for another process to finish recovering from a crash.
const PATIENCE_MS = 120_000;
const RETRY_MS = 25;
// Between starts that fail, each of which takes a second of work.
const FIRST_PAUSE_MS = 1000;
const LONGEST_PAUSE_MS = 15_000;

/**
 * Joins the database that runs on the folder, or starts it. It belongs to no one process: it runs
 * while any holds a lease, which is an open connection, so a killed holder leaves nothing behind.
 */
export async function holdEmbeddedDatabase(dataDir: string): Promise<EmbeddedDatabase> {
  const runDir = prepareRunDir(dataDir);
  const sockets = socketDir(runDir);
  const released = new AbortController();

  async function hold(): Promise<Lease> {
    const taken = await joinOrStart(runDir, sockets.path);
    taken.socket.once("close", () => {
      if (!released.signal.aborted) restarting = restart();
    });
    return taken;
  }

  async function restart(): Promise<void> {
    console.error(`The embedded database stopped unexpectedly (see ${path.join(runDir, LOG_FILE)}). Restarting it.`);
    // The cause may pass, as a full disk does, and until then the server can tell users of it.
    for (let pause = FIRST_PAUSE_MS; !released.signal.aborted; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
      try {
        lease = await hold();
        return;
      } catch (error) {
        console.error((error as Error).message);
        // The pause rejects when it is cut short.
        await delay(pause, undefined, { signal: released.signal }).catch(() => {});
      }
    }
  }

  let restarting: Promise<void> | undefined;
  let lease = await hold().catch((error: unknown) => {
    sockets.remove();
    throw error;
  });

  return {
    url: `postgresql://postgres@localhost/postgres?host=${encodeURIComponent(sockets.path)}&port=5432&sslmode=disable`,
    pid: (): number => lease.pid,
    async release(): Promise<void> {
      released.abort();
      await restarting;
      const { socket } = lease;
      if (!socket.closed) await new Promise((resolve) => socket.end().once("close", resolve));
      sockets.remove();
    },
  };
}

async function joinOrStart(runDir: string, socketsPath: string): Promise<Lease> {
  const leaseSocket = path.join(socketsPath, LEASE_SOCKET);
  const deadline = Date.now() + PATIENCE_MS;
  while (Date.now() < deadline) {
    const lock = takeLock(path.join(runDir, DATABASE_LOCK));
    const letGo = lock === undefined ? undefined : await spawnDatabase(runDir, lock).finally(() => closeSync(lock));
    const lease = await requestLease(leaseSocket);
    letGo?.();
    if (lease) return lease;
    // The process that has the lock is still starting, or is shutting down.
    await delay(RETRY_MS);
  }
  throw new Refusal("unavailable", `Another process has locked the database in ${runDir} and does not answer.`);
}

function requestLease(leaseSocket: string): Promise<Lease | undefined> {
  return new Promise((resolve) => {
    const socket = net.connect(leaseSocket);
    socket.once("data", (pid) => resolve({ socket, pid: Number(pid.toString()) }));
    socket.once("close", () => resolve(undefined));
    // Every error is followed by "close".
    socket.on("error", () => {});
  });
}
