// These run the built `icebox serve`, so they need `npm run build`, which `npm test` does.
// Kills, outages and SIGTERM are in tests/faults.
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import net from "node:net";
import path from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { DATABASE_DIR } from "../db/embedded/layout";
import { makeDataFolder } from "../testing/data-folder";
import { freePort } from "../testing/free-port";
import { makeTemporaryFolder, removeFolder } from "../testing/temporary-folder";
import { type CliResult, runCli, startTracker, type Tracker } from "../testing/tracker";

const ISSUE = JSON.stringify({ title: "llc crashes", body: "llc -mcpu=gfx942 kernel.ll" });
const PATIENTLY = { timeout: 30_000, interval: 100 };

test("a busy port stops the start", async () => {
  const [port, unused] = [await freePort(), makeTemporaryFolder()];
  onTestFinished(() => removeFolder(unused));
  const other = net.createServer().listen(port, "127.0.0.1");
  onTestFinished(() => void other.close());
  const result = await runCli(["serve"], { ICEBOX_DATA: unused, PORT: String(port) });
  expect(result).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^icebox: Port \d+ is already in use.*PORT.*\n$/),
  });
});

test("an unreachable database stops the start, and its password is not shown", async () => {
  const DATABASE_URL = `postgresql://icebox:hunter2@127.0.0.1:${await freePort()}/icebox`;
  const { code, stdout, stderr } = await runCli(["serve"], { DATABASE_URL, PORT: String(await freePort()) });
  expect(code).toBe(1);
  expect(stderr).toContain("(DATABASE_URL): the connection was refused");
  expect(stdout + stderr).not.toContain("hunter2");
});

describe("one server on the embedded database", () => {
  const env = { ICEBOX_DATA: "" };
  let tracker: Tracker;
  let alongside: CliResult[];
  let authorization: string;

  beforeAll(async () => {
    env.ICEBOX_DATA = await makeDataFolder();
    [tracker, ...alongside] = await Promise.all([
      startTracker(env),
      runCli(["user", "add", "ada", "--role", "admin"], env),
      runCli(["user", "add", "grace"], env),
    ]);
    alongside.push(await tracker.cli(["token", "create", "ada"]));
    authorization = `Bearer ${alongside[2].stdout.trim()}`;
  });

  afterAll(async () => {
    await tracker?.stop();
    removeFolder(env.ICEBOX_DATA);
  });

  test("commands work alongside each other and a server that is starting", () => {
    expect(alongside).toMatchObject([{ code: 0 }, { code: 0 }, { code: 0, stdout: expect.stringMatching(/^\S+\n$/) }]);
  });

  test("every script on a page carries the nonce of its policy", async () => {
    for (const page of ["/sign-in", "/no-such-page"]) {
      const response = await fetch(tracker.url + page);
      const nonce = response.headers.get("content-security-policy")?.match(/'nonce-(.+?)'/)?.[1];
      const scripts = (await response.text()).match(/<script[^>]*>/g) ?? [];
      expect(scripts).not.toEqual([]);
      expect(scripts.filter((script) => !script.includes(`nonce="${nonce}"`))).toEqual([]);
    }
  });

  test("a second server on the same folder is refused, and the first carries on", async () => {
    const second = await runCli(["serve"], { ...env, PORT: String(await freePort()) });
    expect(second).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("Another Icebox server is already using"),
    });
    expect((await fetch(`${tracker.url}/api/v1/issues`, { headers: { authorization } })).status).toBe(200);
  });

  test("Ctrl-C finishes the request in flight and shuts the database down", async () => {
    const headers = { authorization, expect: "100-continue" };
    const request = http.request(`${tracker.url}/api/v1/issues`, { method: "POST", headers });
    await once(request, "continue");

    process.kill(tracker.pid, "SIGINT");
    await expect.poll(() => fetch(tracker.url).catch(() => "refused"), PATIENTLY).toBe("refused");
    // npm passes on a signal that the terminal has already sent.
    process.kill(tracker.pid, "SIGINT");
    const [response] = await once(request.end(ISSUE), "response");
    expect(response.resume().statusCode).toBe(201);
    expect(await tracker.exited).toBe(0);
    expect(fs.existsSync(path.join(env.ICEBOX_DATA, DATABASE_DIR, "postmaster.pid"))).toBe(false);
  });
});
