import type pg from "pg";
import type { Environment } from "@/lib/testing/tracker";

/** A database that belongs to one test file, which may do anything to it. */
export interface FaultyDatabase {
  /** The settings that name it. */
  env: Environment;
  connected<Value>(use: (client: pg.Client) => Promise<Value>): Promise<Value>;
  pids(): Promise<number[]>;
  /** Does what a service manager would after it died. */
  revive(): Promise<void>;
  /** Does nothing to the embedded database, which stops with its server. */
  stop(mode: "fast" | "immediate"): Promise<void>;
}
