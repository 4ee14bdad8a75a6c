// What a data folder holds, relative to it.
export const DATABASE_DIR = "database";
export const RUN_DIR = "run";

// What RUN_DIR holds.
export const QUERY_SOCKET = ".s.PGSQL.5432";
export const LEASE_SOCKET = "lease.sock";
export const DATABASE_LOCK = "database.lock";
export const SERVER_LOCK = "server.lock";
export const LOG_FILE = "database.log";
