// These run the built `icebox serve`, so they need `npm run build`, which `npm test` does.
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import net from "node:net";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { holdEmbeddedDatabase } from "../db/embedded/hold";
import { DATABASE_DIR } from "../db/embedded/layout";
import { makeDataFolder } from "../testing/data-folder";
import { freePort } from "../testing/free-port";
import { removeFolder } from "../testing/temporary-folder";
import { runCli, startTracker, type Tracker } from "../testing/tracker";

const ISSUE = JSON.stringify({ title: "llc crashes", body: "llc -mcpu=gfx942 kernel.ll" });
const PATIENTLY = { timeout: 30_000, interval: 100 };

async function embedded() {
  const ICEBOX_DATA = await makeDataFolder();
  onTestFinished(() => removeFolder(ICEBOX_DATA));
  return { ICEBOX_DATA };
}

async function start(env = {}) {
  const tracker = await startTracker(env);
  onTestFinished(tracker.stop);
  return tracker;
}

async function adminHeaders({ cli }: Pick<Tracker, "cli">) {
  expect(await cli(["user", "add", "ada", "--role", "admin"])).toMatchObject({ code: 0 });
  const { stdout } = await cli(["token", "create", "ada"]);
  expect(stdout).toMatch(/^\S+\n$/);
  return { authorization: `Bearer ${stdout.trim()}`, "content-type": "application/json" };
}

const fileIssue = ({ url }: Tracker, headers: Record<string, string>) =>
  fetch(`${url}/api/v1/issues`, { method: "POST", headers, body: ISSUE });

test("every script on a page carries the nonce of its policy", async () => {
  const { url } = await start();
  for (const page of ["/sign-in", "/no-such-page"]) {
    const response = await fetch(url + page);
    const nonce = response.headers.get("content-security-policy")?.match(/'nonce-(.+?)'/)?.[1];
    const scripts = (await response.text()).match(/<script[^>]*>/g) ?? [];
    expect(scripts).not.toEqual([]);
    expect(scripts.filter((script) => !script.includes(`nonce="${nonce}"`))).toEqual([]);
  }
});

test("a busy port stops the start", async () => {
  const port = await freePort();
  const other = net.createServer().listen(port, "127.0.0.1");
  onTestFinished(() => void other.close());
  const result = await runCli(["serve"], { ...(await embedded()), PORT: String(port) });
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

test("a second server on the same folder is refused, and the first carries on", async () => {
  const env = await embedded();
  const first = await start(env);
  const second = await runCli(["serve"], { ...env, PORT: String(await freePort()) });
  expect(second).toMatchObject({ code: 1, stderr: expect.stringContaining("Another Icebox server is already using") });
  expect((await fileIssue(first, await adminHeaders(first))).status).toBe(201);
});

test("commands work alongside each other and a server that is starting", async () => {
  const env = await embedded();
  const [tracker, ...results] = await Promise.all([
    start(env),
    ...["grace", "linus", "edsger"].map((login) => runCli(["user", "add", login], env)),
  ]);
  expect(results).toMatchObject([{ code: 0 }, { code: 0 }, { code: 0 }]);
  expect(await tracker.cli(["token", "create", "grace"])).toMatchObject({ code: 0 });
});

test("after kill -9 of the server and its database, the next start has what was acknowledged", async () => {
  const env = await embedded();
  const first = await start(env);
  const headers = await adminHeaders(first);
  const database = await holdEmbeddedDatabase(env.ICEBOX_DATA);
  await database.release();

  expect((await fileIssue(first, headers)).status).toBe(201);
  for (const pid of [first.pid, database.pid()]) process.kill(pid, "SIGKILL");
  await first.exited;

  const { url } = await start(env);
  expect(await (await fetch(`${url}/api/v1/issues/1`, { headers })).json()).toMatchObject({ title: "llc crashes" });
});

test("a server whose database is killed restarts it and says so", async () => {
  const env = await embedded();
  const tracker = await start(env);
  const headers = await adminHeaders(tracker);
  const database = await holdEmbeddedDatabase(env.ICEBOX_DATA);
  await database.release();

  process.kill(database.pid(), "SIGKILL");
  await expect.poll(async () => (await fileIssue(tracker, headers)).status, PATIENTLY).toBe(201);
  expect(tracker.output()).toContain("The embedded database stopped unexpectedly");
});

test.each(["SIGTERM", "SIGINT"])("%s finishes the request in flight and shuts the database down", async (signal) => {
  const env = await embedded();
  const tracker = await start(env);
  const headers = { ...(await adminHeaders(tracker)), expect: "100-continue" };
  const request = http.request(`${tracker.url}/api/v1/issues`, { method: "POST", headers });
  await once(request, "continue");

  process.kill(tracker.pid, signal);
  await expect.poll(() => fetch(tracker.url).catch(() => "refused"), PATIENTLY).toBe("refused");
  // npm passes on a signal that the terminal has already sent.
  process.kill(tracker.pid, signal);
  const [response] = await once(request.end(ISSUE), "response");
  expect(response.resume().statusCode).toBe(201);
  expect(await tracker.exited).toBe(0);
  expect(fs.existsSync(path.join(env.ICEBOX_DATA, DATABASE_DIR, "postmaster.pid"))).toBe(false);
});
