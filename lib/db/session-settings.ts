/** What Icebox's queries are written for, on either database. */
export const SESSION_SETTINGS: string[] = [
  "timezone=UTC",
  // Compiling a query takes longer than any of ours runs.
  "jit=off",
  // With the default of 4 MB, a common word's bitmap turns lossy and facets sort on disk.
  "work_mem=32MB",
  // The default of 4 is for spinning disks, and trades index look-ups for scans.
  "random_page_cost=1.1",
  // Starting workers takes longer than they save, and takes cores from other requests.
  "max_parallel_workers_per_gather=0",
  // Every search reads through the words that are not yet merged into the index, by default 4 MB of them.
  "gin_pending_list_limit=256kB",
];

/** The driver takes options from one place alone: the address, else its caller, else PGOPTIONS. Ours go last, to win. */
export function withSessionSettings(url: string = ""): { connectionString: string; options: string } {
  // By hand, since the driver reads addresses that URL does not, such as postgresql://user@/database.
  const parameter = /(?<=[?&])options=[^&]*&?/g;
  const theirs = new URLSearchParams(url.match(parameter)?.at(-1)).get("options") || process.env.PGOPTIONS || "";
  return {
    connectionString: url.replace(parameter, ""),
    options: [theirs, ...SESSION_SETTINGS.map((setting) => `-c ${setting}`)].join(" ").trim(),
  };
}
