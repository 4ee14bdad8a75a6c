// The database process. Its starter hands it the data folder's lock as an open descriptor.
import { once } from "node:events";
import { rmSync } from "node:fs";
import net from "node:net";
import path from "node:path";
import { Backend } from "./backend";
import { serveClient } from "./client-session";
import { crash } from "./crash";
import { DATABASE_DIR, LEASE_SOCKET, QUERY_SOCKET, RUN_DIR } from "./layout";
import { scheduleMaintenance } from "./maintenance";
import { openPGlite } from "./open-pglite";

process.title = "icebox database";
process.umask(0o077);
process.on("uncaughtException", crash);
// A service manager signals every process at once. The holders still need the database to finish
// their work, and it stops when they have gone.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => {});

const dataDir = path.resolve(process.argv[2] ?? crash("No data folder was given."));
const backend = new Backend(await openPGlite(path.join(dataDir, DATABASE_DIR)));
const leases = new Set<net.Socket>();
let stopping = false;

async function listen(name: string, options: net.ServerOpts, accept: (socket: net.Socket) => void): Promise<void> {
  // This process has the lock, so a socket that is already there is a dead one's.
  rmSync(name, { force: true });
  await once(net.createServer(options, accept).listen(name), "listening");
}

function grantLease(socket: net.Socket): void {
  // Every error is followed by "close".
  socket.on("error", () => {});
  if (stopping) {
    socket.destroy();
    return;
  }
  const endLease = (): void => {
    leases.delete(socket);
    stopIfUnused();
    // The last holder's connection closes with this process, which tells it that the folder is at rest.
    if (!stopping) socket.destroy();
  };
  leases.add(socket);
  socket.once("end", endLease).once("close", endLease).resume().write(String(process.pid));
}

function stopIfUnused(): void {
  if (stopping || leases.size > 0 || process.connected) return;
  stopping = true;
  for (const client of clients) client.destroy();
  backend.close().then(() => process.exit(0), crash);
}

const clients = new Set<net.Socket>();

function acceptClient(socket: net.Socket): void {
  clients.add(socket);
  serveClient(socket, backend).then(() => clients.delete(socket), crash);
}

// Relative addresses fit a socket however long the folder's path is.
process.chdir(path.join(dataDir, RUN_DIR));
await listen(QUERY_SOCKET, {}, acceptClient);
await listen(LEASE_SOCKET, { allowHalfOpen: true }, grantLease);
scheduleMaintenance(backend);

process.once("disconnect", stopIfUnused);
// Sending fails if the starter has died, which "disconnect" handles.
process.send?.("ready", () => {});
stopIfUnused();
