import fs from "node:fs";
import path from "node:path";
import { type Extension, PGlite } from "@electric-sql/pglite";
import { btree_gin } from "@electric-sql/pglite/contrib/btree_gin";
import { pg_trgm } from "@electric-sql/pglite/contrib/pg_trgm";
import { SESSION_SETTINGS } from "../session-settings";
import { crash } from "./crash";

/** The parts of Emscripten's module that PGlite does not publish. Its version is pinned for their sake. */
interface Internals {
  NODEFS: {
    stream_ops: { fsync?(stream: { nfd: number }): number };
    tryFSOperation(operation: () => void): void;
  };
  _PostgresMainLoopOnce(): void;
}

// The status with which PGlite unwinds an ordinary SQL error.
const SQL_ERROR_STATUS = 100;

const SERVER_SETTINGS: string[] = [
  // The default, fdatasync, does nothing in Emscripten.
  "wal_sync_method=fsync",
  ...SESSION_SETTINGS,
  // Errors go to the client. The log gets neither them nor statements, which may quote private text.
  "log_min_messages=log",
  "log_min_error_statement=panic",
  "max_wal_size=256MB",
  // Postgres sees only part of the stack that WebAssembly uses, and must give up before V8 does.
  "max_stack_depth=256kB",
];

const START_PARAMS: string[] = [
  // -F turns fsync off.
  ...PGlite.defaultStartParams.filter((param) => param !== "-F"),
  ...SERVER_SETTINGS.flatMap((setting) => ["-c", setting]),
];

/** PGlite's file layer ignores fsync. An extension adds it before Postgres starts, so recovery has it too. */
const realFsync: Extension = {
  name: "fsync",
  async setup(_pglite, options) {
    const install = ({ NODEFS }: Internals): void => {
      NODEFS.stream_ops.fsync = (stream): number => {
        NODEFS.tryFSOperation(() => fs.fsyncSync(stream.nfd));
        return 0;
      };
    };
    return { emscriptenOpts: { ...options, preRun: [...options.preRun, install] } };
  },
};

export async function openPGlite(dir: string): Promise<PGlite> {
  if (!fs.existsSync(dir)) await initialise(dir);
  // PGlite would make a new database over whatever is left.
  if (!fs.existsSync(path.join(dir, "PG_VERSION"))) throw new Error(`${dir} is not a database: it has no PG_VERSION.`);
  fs.chmodSync(dir, 0o700);

  const pglite = await PGlite.create(dir, {
    extensions: { realFsync, pg_trgm, btree_gin },
    startParams: START_PARAMS,
    onStderr(line: string): boolean {
      console.error(line);
      return false;
    },
  });
  crashOnFatalErrors(pglite.Module as unknown as Internals);
  return pglite;
}

/** Builds the database aside and renames it, so that a crash leaves all of it or none. */
async function initialise(dir: string): Promise<void> {
  const unfinished = `${dir}.new`;
  fs.rmSync(unfinished, { recursive: true, force: true });
  await (await PGlite.create(unfinished)).close();
  const entries = fs.readdirSync(unfinished, { recursive: true, encoding: "utf8" });
  for (const entry of [".", ...entries]) sync(path.join(unfinished, entry));
  fs.renameSync(unfinished, dir);
  sync(path.dirname(dir));
}

function sync(file: string): void {
  const fd = fs.openSync(file, "r");
  fs.fsyncSync(fd);
  fs.closeSync(fd);
}

/** PGlite swallows a PANIC, such as a failed write to the log, and would spin for ever. */
function crashOnFatalErrors(module: Internals): void {
  const step = module._PostgresMainLoopOnce;
  module._PostgresMainLoopOnce = (): void => {
    try {
      step();
    } catch (error) {
      if ((error as { status?: number }).status !== SQL_ERROR_STATUS) crash(error);
      throw error;
    }
  };
}
