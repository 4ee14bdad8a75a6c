import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { setTimeout as delay } from "node:timers/promises";
import { promisify } from "node:util";
import { connectToGitea, type GiteaOptions } from "../gitea";
import { operationNamed } from "../operations/catalog";
import { type Trial, timeTrial } from "../operations/operation";
import { seeded } from "../random";
import type { Stage } from "../stage";
import { percentile, spread } from "../statistics";
import type { Rows, Table } from "../table";

export interface LoadOptions extends GiteaOptions {
  clients: number;
  reads: number;
  seconds: number;
  seed: number;
  giteaPid?: number;
}

const READS = [
  ...["List: open issues", "List: label", "List: common word", "List: rare name", "List: target"],
  ...["Page: issue", "Page: issue", "Page: issue", "REST: list of 50"],
].map(operationNamed);
const WRITES = ["REST: file an issue", "REST: comment"].map(operationNamed);
const MEMORY_READINGS = 12;

async function residentMegabytes(pid: number): Promise<number> {
  const { stdout } = await promisify(execFile)("ps", ["-o", "rss=", "-p", String(pid)]);
  return Number(stdout) / 1024;
}

async function watchMemory(pid: number, seconds: number): Promise<Rows[string]> {
  const readings: Rows[string] = {};
  const start = performance.now();
  for (let reading = 0; reading <= MEMORY_READINGS; reading++) {
    const at = (seconds * reading) / MEMORY_READINGS;
    await delay(Math.max(0, start + at * 1000 - performance.now()));
    readings[`${Number(at.toFixed(1))} s`] = await residentMegabytes(pid);
  }
  return readings;
}

/** Each client sends its next request as soon as it has checked the last. */
async function applyLoad(
  stage: Stage,
  { clients, reads, seconds, seed }: LoadOptions,
  aim: (trial: Trial<unknown>) => Trial<unknown>,
): Promise<Rows[string]> {
  // Both trackers get the same requests in the same order.
  const random = seeded(seed + 2);
  const times: number[] = [];
  let [sent, errors] = [0, 0];
  const [start, cpuAtStart] = [performance.now(), process.cpuUsage()];

  async function client(): Promise<void> {
    while (performance.now() - start < seconds * 1000) {
      const { name, draw } = random.pick(++sent % (reads + 1) === 0 ? WRITES : READS);
      try {
        times.push(await timeTrial(aim(await draw({ ...stage, random }, stage.maintainer)), { confirms: false }));
      } catch (error) {
        if (++errors <= 5) console.error(`${name} failed: ${error}`);
        process.exitCode = 1;
      }
    }
  }

  await Promise.all(Array.from({ length: clients }, client));
  const elapsed = performance.now() - start;
  const { user, system } = process.cpuUsage(cpuAtStart);
  return {
    "requests a second": (times.length / elapsed) * 1000,
    errors,
    ...spread(times),
    p99: percentile(times, 99),
    longest: percentile(times, 100),
    "clients' CPU, % of a core": (user + system) / 10 / elapsed,
  };
}

export async function testLoad(stage: Stage, options: LoadOptions): Promise<Table[]> {
  const gitea = options.giteaUrl ? await connectToGitea(options, stage.sample) : null;
  const [load, memory]: [Rows, Rows] = [{}, {}];

  async function run(name: string, pid: number | undefined, aim: Parameters<typeof applyLoad>[2]): Promise<number> {
    const [row, readings] = await Promise.all([
      applyLoad(stage, options, aim),
      pid && watchMemory(pid, options.seconds),
    ]);
    load[name] = row;
    if (readings) memory[name] = readings;
    return Number(row["requests a second"]);
  }

  const ours = await run("Icebox", stage.tracker.pid, (trial) => trial);
  if (gitea) {
    const theirs = await run("Gitea", options.giteaPid, (trial) => trial.inGitea?.(gitea) ?? assert.fail());
    load.Ratio = { "requests a second": ours / theirs };
  }
  return [
    { title: `${options.clients} clients, ${options.reads} reads to a write, ms`, rows: load },
    { title: "Resident memory, MB", rows: memory },
  ];
}
