import { createWriteStream } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { parseArgs } from "node:util";
import { startTracker, type Tracker } from "@/lib/testing/tracker";
import { generateIssues } from "./generated-issues";
import { type Call, type Operation, operations } from "./operations";
import { type Random, seeded } from "./random";

const WARM_UP = 5;

const { values: options } = parseArgs({
  options: {
    issues: { type: "string", default: "1000" },
    requests: { type: "string", default: "30" },
    /** A PostgreSQL database to fill once and use again. */
    keep: { type: "string" },
    only: { type: "string", default: "" },
  },
});

async function icebox(tracker: Tracker, ...args: string[]): Promise<string> {
  const { code, stdout, stderr } = await tracker.cli(args);
  if (code !== 0) throw new Error(`icebox ${args.join(" ")} failed: ${stderr}`);
  return stdout.trim();
}

async function load(tracker: Tracker, random: Random, count: number): Promise<void> {
  const folder = await mkdtemp(path.join(tmpdir(), "icebox-bench-"));
  try {
    const file = path.join(folder, "issues.jsonl");
    await pipeline(generateIssues(random, count), createWriteStream(file));
    const start = performance.now();
    await icebox(tracker, "import", file);
    console.log(`Imported ${count} issues in ${((performance.now() - start) / 1000).toFixed(1)} s.`);
  } finally {
    await rm(folder, { recursive: true });
  }
}

async function tokenOf(tracker: Tracker, role: string): Promise<string> {
  const login = `${role}-${Date.now()}`;
  await icebox(tracker, "user", "add", login, "--role", role);
  return icebox(tracker, "token", "create", login);
}

/** To the last byte. */
async function timeCall(url: string, token: string, { path, body, expect }: Call): Promise<number> {
  const payload = body instanceof Uint8Array ? body : body && JSON.stringify(body);
  const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
  const start = performance.now();
  const response = await fetch(url + path, {
    method: payload ? "POST" : "GET",
    body: payload,
    headers,
    redirect: "error",
  });
  const text = await response.text();
  const elapsed = performance.now() - start;
  if (!response.ok || !expect.test(text)) throw new Error(`${path} answered ${response.status}: ${text.slice(0, 200)}`);
  return elapsed;
}

async function median(url: string, token: string, { call }: Operation): Promise<number> {
  const times: number[] = [];
  for (let turn = 0; turn < WARM_UP + Number(options.requests); turn++) times.push(await timeCall(url, token, call()));
  const sorted = times.slice(WARM_UP).sort((a, b) => a - b);
  return Number(sorted[Math.floor(sorted.length / 2)]?.toFixed(1));
}

const random = seeded();
const count = Number(options.issues);
const tracker = await startTracker(options.keep ? { DATABASE_URL: options.keep } : {});
try {
  const [maintainer, reporter] = [await tokenOf(tracker, "maintainer"), await tokenOf(tracker, "reporter")];
  const first = await fetch(`${tracker.url}/api/v1/issues/1`, { headers: { authorization: `Bearer ${maintainer}` } });
  if (!first.ok) await load(tracker, random, count);

  const table: Record<string, object> = {};
  for (const operation of operations(random, count).filter(({ name }) => new RegExp(options.only, "i").test(name))) {
    table[operation.name] = {
      "maintainer, ms": await median(tracker.url, maintainer, operation),
      "reporter, ms": operation.forMaintainers ? "-" : await median(tracker.url, reporter, operation),
    };
  }
  console.table(table);
} finally {
  await tracker.stop();
}
