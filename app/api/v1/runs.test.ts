import { once } from "node:events";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import manifest from "@/lib/compilers/cases/manifest.json";
import { compilersForTests } from "@/lib/compilers/testing";
import { reproducer } from "@/lib/testing/reproducer";
import { runCli, spawnCli, startTracker } from "@/lib/testing/tracker";

const { all, skipReason } = await compilersForTests("runs through REST, and of the worker");

const withoutAddresses = (line) => line.replace(/0x[\da-f]+/g, "0x").replace(/^.*?error: (?:\S*llc\S*: )?/, "");

async function startSite(settings) {
  const tracker = await startTracker(settings);
  await tracker.cli(["user", "add", "root", "--role", "admin"]);
  const token = (await tracker.cli(["token", "create", "root"])).stdout.trim();
  async function api(path, body) {
    const response = await fetch(`${tracker.url}/api/v1${path}`, {
      method: body === undefined ? "GET" : "POST",
      headers: { authorization: `Bearer ${token}` },
      body: typeof body === "string" ? body : JSON.stringify(body),
    });
    return { status: response.status, ...(await response.json()) };
  }
  async function start(file, request) {
    const { number } = await api("/issues", { title: file });
    const { id } = await api(`/issues/${number}/attachments?name=${file}`, reproducer(file));
    return api(`/issues/${number}/runs`, { attachmentId: id, ...request });
  }
  async function until(id, read, wanted) {
    await expect.poll(async () => read(await api(`/runs/${id}`)), { timeout: 55_000, interval: 150 }).toBe(wanted);
    return api(`/runs/${id}`);
  }
  return { tracker, api, start, until };
}

describe.skipIf(skipReason)("the manifest's outcome, in every cell", () => {
  let site: Awaited<ReturnType<typeof startSite>>;
  beforeAll(async () => {
    site = await startSite({ ICEBOX_RUN_JOBS: "2" });
  });
  afterAll(() => site?.tracker.stop());

  test.each(manifest.reproducers)("$file ($bug)", async ({ file, tool, args, results }) => {
    const versions = all.filter(({ llvmMajor, tools }) => results[llvmMajor] && tools.includes(tool));
    const targets = Object.keys(results[22]);
    const { status, id } = await site.start(file, { tool, args, targets });
    expect(status).toBe(202);
    const run = await site.until(id, ({ state }) => state, "done");
    const seen = run.results.filter(({ llvmMajor }) => results[llvmMajor]);
    expect(seen).toHaveLength(versions.length * targets.length);
    for (const { llvmMajor, target, outcome, signature, summary } of seen) {
      const { error } = results[llvmMajor][target];
      if (outcome === "fails" && error) expect(withoutAddresses(summary)).toBe(withoutAddresses(error));
      expect(outcome, `LLVM ${llvmMajor}, ${target}`).toBe(results[llvmMajor][target].outcome);
      expect(signature !== null).toBe(outcome === "fails");
    }
  });
});

test.skipIf(skipReason)(
  "a separate worker runs what the server queues, and takes over from a killed one",
  async () => {
    const { tracker, api, start, until } = await startSite({});
    onTestFinished(() => tracker.stop());
    const startWorker = async () => {
      const worker = spawnCli(["worker"], { ...tracker.env, ICEBOX_RUN_JOBS: "1" });
      onTestFinished(() => worker.kill("SIGKILL"));
      return worker;
    };
    expect(await start("pipeline-padded.ll")).toMatchObject({
      status: 409,
      error: { message: expect.stringContaining("icebox worker") },
    });

    const first = await startWorker();
    await expect.poll(async () => (await api("/workers")).items, { timeout: 30_000 }).toHaveLength(1);
    const { id } = await start("pipeline-padded.ll", { targets: ["gfx90a"] });
    await until(id, ({ state }) => state, "done");
    await api(`/runs/${id}/reduction`, {});
    await until(id, ({ reduction }) => reduction.state, "running");
    first.kill("SIGKILL");

    const second = await startWorker();
    const { reduction } = await until(id, ({ reduction }) => reduction.state, "done");
    expect(reduction.lines).toBeLessThan(25);
    second.kill();
    expect(await once(second, "close")).toEqual([0, null]);
  },
  120_000,
);

test.skipIf(skipReason)("icebox doctor lists the compilers, and names a folder that has none", async () => {
  const good = await runCli(["doctor"], {});
  expect(good).toMatchObject({ code: 0, stdout: expect.stringContaining(all[0].name) });
  const bad = await runCli(["doctor"], { ICEBOX_TOOLCHAINS: "/no/such/folder" });
  expect(bad).toMatchObject({ code: 1, stdout: expect.stringContaining("/no/such/folder") });
});

test("without bubblewrap, the tracker serves and runs say what to install", async () => {
  const { tracker, start } = await startSite({ ICEBOX_RUN_JOBS: "1", PATH: "/no/such/folder" });
  onTestFinished(() => tracker.stop());
  expect((await start("scale.ll")).error.message).toContain("bubblewrap");
  expect(await tracker.cli(["doctor"])).toMatchObject({ code: 1, stdout: expect.stringContaining("bubblewrap") });
});
