import { once } from "node:events";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import manifest from "@/lib/compilers/cases/manifest.json";
import { compilersForTests } from "@/lib/compilers/testing";
import { reproducer } from "@/lib/testing/reproducer";
import { runCli, spawnCli, startTracker } from "@/lib/testing/tracker";

const { all, skipReason } = await compilersForTests("runs through REST, and of the worker");

const withoutAddresses = (line) => line.replace(/0x[\da-f]+/g, "0x").replace(/^.*?error: (?:\S*llc\S*: )?/, "");

// One server does for all. It finds no bubblewrap, so whatever runs is run by a separate worker.
let tracker: Awaited<ReturnType<typeof startTracker>>;
let token: string;
beforeAll(async () => {
  tracker = await startTracker({ ICEBOX_RUN_JOBS: "1", PATH: "/no/such/folder" });
  await tracker.cli(["user", "add", "root", "--role", "admin"]);
  token = (await tracker.cli(["token", "create", "root"])).stdout.trim();
});
afterAll(() => tracker?.stop());

async function api(path, body?) {
  const response = await fetch(`${tracker.url}/api/v1${path}`, {
    method: body === undefined ? "GET" : "POST",
    headers: { authorization: `Bearer ${token}` },
    body: typeof body === "string" ? body : JSON.stringify(body),
  });
  return { status: response.status, ...(await response.json()) };
}

async function start(file, request = {}) {
  const { number } = await api("/issues", { title: file });
  const { id } = await api(`/issues/${number}/attachments?name=${file}`, reproducer(file));
  return api(`/issues/${number}/runs`, { attachmentId: id, ...request });
}

async function until(id, read, wanted, interval = 250) {
  return vi.waitFor(
    async () => {
      const run = await api(`/runs/${id}`);
      expect(read(run)).toBe(wanted);
      return run;
    },
    { timeout: 55_000, interval },
  );
}

/**
 * A crash costs a third of a second, so a target is left out if it would only repeat what others have shown: the same
 * outcome of the same file on every version. That a version lacks a processor is shown once for each way of ending.
 */
function withTellingTargets(reproducers) {
  const shown = new Set();
  return reproducers.map((entry, index) => {
    const versions = all.filter(({ llvmMajor, tools }) => entry.results[llvmMajor] && tools.includes(entry.tool));
    const targets = Object.keys(entry.results[22]).filter((target) => {
      const before = shown.size;
      for (const { llvmMajor } of versions) {
        const { outcome, exit, signal } = entry.results[llvmMajor][target];
        const subject = outcome === "unsupported-target" ? [entry.tool, exit, signal] : index;
        shown.add(`${subject} ${llvmMajor} ${outcome}`);
      }
      return shown.size > before;
    });
    return { ...entry, versions, targets };
  });
}

test("without bubblewrap, the tracker serves and runs say what to install", async () => {
  expect(await start("scale.ll")).toMatchObject({
    status: 409,
    error: { message: expect.stringContaining("bubblewrap") },
  });
  expect(await tracker.cli(["doctor"])).toMatchObject({ code: 1, stdout: expect.stringContaining("bubblewrap") });
});

describe.skipIf(skipReason)("with a separate worker", () => {
  const workers = [];
  function startWorker() {
    workers.push(spawnCli(["worker"], { ...tracker.env, ICEBOX_RUN_JOBS: "2", PATH: process.env.PATH }));
    return workers.at(-1);
  }
  afterAll(() => {
    for (const worker of workers) worker.kill("SIGKILL");
  });

  // The first worker is killed here, so that its lease runs out while the manifest's tests are under way.
  let interrupted: number;
  beforeAll(async () => {
    const first = startWorker();
    await vi.waitUntil(async () => (await api("/workers")).items.length === 2, { timeout: 30_000, interval: 250 });
    interrupted = (await start("permlane-swap.ll", { targets: ["gfx90a"] })).id;
    await until(interrupted, ({ state }) => state, "done");
    await api(`/runs/${interrupted}/reduction`, {});
    await until(interrupted, ({ reduction }) => reduction.state, "running", 50);
    first.kill("SIGKILL");
    await once(first, "close");
    expect((await api(`/runs/${interrupted}`)).reduction.state).toBe("running");
    startWorker();
  });

  test.concurrent.for(withTellingTargets(manifest.reproducers))(
    "$file ($bug) has the manifest's outcomes",
    async ({ file, tool, args, results, versions, targets }, { expect }) => {
      const { status, id } = await start(file, { tool, args, targets });
      expect(status).toBe(202);
      const run = await until(id, ({ state }) => state, "done", 500);
      const seen = run.results.filter(({ llvmMajor }) => results[llvmMajor]);
      expect(seen).toHaveLength(versions.length * targets.length);
      for (const { llvmMajor, target, outcome, signature, summary } of seen) {
        const { error } = results[llvmMajor][target];
        if (outcome === "fails" && error) expect(withoutAddresses(summary)).toBe(withoutAddresses(error));
        expect(outcome, `LLVM ${llvmMajor}, ${target}`).toBe(results[llvmMajor][target].outcome);
        expect(signature !== null).toBe(outcome === "fails");
      }
    },
  );

  test("it takes over from a killed one, and stops when told to", async () => {
    const { reduction } = await until(interrupted, ({ reduction }) => reduction.state, "done");
    expect(reduction).toMatchObject({ isComplete: true, attachmentId: expect.any(Number) });
    workers[1].kill();
    expect(await once(workers[1], "close")).toEqual([0, null]);
  });
});

test.skipIf(skipReason)("icebox doctor lists the compilers, and names a folder that has none", async () => {
  const good = await runCli(["doctor"], {});
  expect(good).toMatchObject({ code: 0, stdout: expect.stringContaining(all[0].name) });
  const bad = await runCli(["doctor"], { ICEBOX_TOOLCHAINS: "/no/such/folder" });
  expect(bad).toMatchObject({ code: 1, stdout: expect.stringContaining("/no/such/folder") });
});
