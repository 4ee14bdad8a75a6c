const MIB = 1024 * 1024;

/** What one sandbox may use. */
export interface Caps {
  wallSeconds: number;
  /** For each process. */
  cpuSeconds: number;
  /** Address space, for each process. clang needs some 400 MiB just to load. */
  memoryBytes: number;
  /** Threads count too. */
  processes: number;
  fileBytes: number;
  /** All files together. They are held in memory. */
  diskBytes: number;
  /** What a tool may print. */
  outputBytes: number;
}

export const CAPS: Caps = {
  wallSeconds: 120,
  cpuSeconds: 60,
  memoryBytes: 4096 * MIB,
  processes: 16,
  fileBytes: 128 * MIB,
  diskBytes: 256 * MIB,
  outputBytes: MIB,
};

/** Each costs a file descriptor. Those nearest to the input are kept. */
export const MAX_NEIGHBOURS = 500;

function size(bytes: number): string {
  return bytes >= MIB ? `${Math.round(bytes / MIB)} MiB` : `${Math.round(bytes / 1024)} KiB`;
}

export function describeCap(cap: keyof Caps, caps: Caps): string {
  const limits: Record<keyof Caps, string> = {
    wallSeconds: `time cap of ${caps.wallSeconds} s`,
    cpuSeconds: `CPU time cap of ${caps.cpuSeconds} s`,
    memoryBytes: `memory cap of ${size(caps.memoryBytes)}`,
    processes: `cap of ${caps.processes} processes`,
    fileBytes: `file size cap of ${size(caps.fileBytes)}`,
    diskBytes: `disk cap of ${size(caps.diskBytes)}`,
    outputBytes: `output cap of ${size(caps.outputBytes)}`,
  };
  return `Stopped at the ${limits[cap]}.`;
}
