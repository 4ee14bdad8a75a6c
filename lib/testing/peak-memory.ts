import { readFileSync, writeFileSync } from "node:fs";

/** The most that the process has had resident, since its start or `resetPeak`. Linux only. */
export function peakMegabytes(pid: number): number {
  const kilobytes = /^VmHWM:\s*(\d+) kB/m.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1];
  if (!kilobytes) throw new Error(`Process ${pid} has ended.`);
  return Math.round(Number(kilobytes) / 1024);
}

export function resetPeak(pid: number): void {
  writeFileSync(`/proc/${pid}/clear_refs`, "5");
}

/** Of a server, this is its embedded database, if it has one. */
export function childrenOf(pid: number): number[] {
  return (readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").match(/\d+/g) ?? []).map(Number);
}
