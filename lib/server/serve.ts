import { claimDataFolder } from "../db/embedded/data-folder";
import { type OpenDatabase, openDatabase } from "../db/open-database";
import { logConsole, openLog } from "../log/log";
import { settings } from "../settings";
import { openHttpLayer } from "./http-layer";
import { limitMemory } from "./limit-memory";
import { logRequest } from "./log-request";
import { type NextApp, startNext } from "./next-app";
import { stopSignal } from "./stop-signal";

export interface ServeHooks {
  /** `db()` works, and Next has not loaded yet. */
  onDatabaseReady(): Promise<void>;
  /** Requests wait for this, so whoever gets an answer can rely on what it did. */
  onListening(): Promise<void>;
  /** Requests have finished, and `db()` still works. Called whenever onDatabaseReady has succeeded. */
  onStopping(): Promise<void>;
}

const EXIT_DELAY_MS = 500;

/** Runs the tracker until SIGINT or SIGTERM. */
export async function serve(hooks: ServeHooks): Promise<void> {
  const dev = process.env.ICEBOX_DEV === "1";
  limitMemory();
  const log = openLog(settings());
  const layer = await openHttpLayer(settings(), dev);
  let database: OpenDatabase | undefined;
  let app: NextApp | undefined;
  let isPrepared = false;
  try {
    if (!settings().databaseUrl) claimDataFolder(settings().dataDir);
    database = await openDatabase();
    await hooks.onDatabaseReady();
    isPrepared = true;

    // Until here, a failure is a plain line for whoever starts the server.
    if (!dev) logConsole(log);
    app = await startNext(layer.server, dev);
    const { handle } = app;
    const stopped = stopSignal();
    const announced = hooks.onListening();
    layer.handleWith((request, response) => {
      logRequest(log, request, response);
      return announced.then(() => handle(request, response));
    });
    await announced;
    log.info({ url: settings().url, database: settings().databaseUrl ? "postgresql" : "embedded" }, "Started.");
    await stopped;
    log.info("Stopping.");
  } finally {
    await layer.close();
    await app?.close();
    try {
      if (isPrepared) await hooks.onStopping();
    } finally {
      await database?.close();
      // Next's file watchers would keep the process alive.
      if (dev) setTimeout(() => process.exit(), EXIT_DELAY_MS).unref();
    }
  }
}
