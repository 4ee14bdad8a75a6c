/** Ends the database process without a checkpoint. The next start recovers from the write-ahead log. */
export function crash(reason: unknown): never {
  const message = reason instanceof Error ? reason.message : reason;
  console.error(new Date().toISOString(), "The database stops:", message);
  process.exit(1);
}
