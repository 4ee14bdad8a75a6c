import { existsSync, writeFileSync } from "node:fs";
import path from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { SAMPLE_ISSUES } from "../demo/samples/sample-issues";
import { crashLog } from "../testing/crash-log";
import { makeDataFolder } from "../testing/data-folder";
import { makeTemporaryFolder, removeFolder } from "../testing/temporary-folder";
import { runCli, startTracker, type Tracker } from "../testing/tracker";

const folder = makeTemporaryFolder();
afterAll(() => removeFolder(folder));

function saved(name: string, content: string | Buffer) {
  writeFileSync(path.join(folder, name), content);
  return path.join(folder, name);
}

describe("analyze", () => {
  const ICEBOX_DATA = path.join(folder, "unused");
  const analyze = (args: string[], stdin?: string) => runCli(["analyze", ...args], { ICEBOX_DATA }, stdin);

  test.each([
    ["a file", [saved("build.log", crashLog())], ""],
    [
      "a file from PowerShell",
      [saved("é.log", Buffer.from(`\ufeff${crashLog().replaceAll("\n", "\r\n")}`, "utf16le"))],
      "",
    ],
    ["standard input", [], crashLog()],
    ["a dash", ["-"], crashLog()],
  ])("reads %s with no database", async (_, args, stdin) => {
    const { code, stdout, stderr } = await analyze([...args, "--json"], stdin);
    expect([code, stderr, existsSync(ICEBOX_DATA)]).toEqual([0, "", false]);
    expect(JSON.parse(stdout)).toMatchObject({ targets: ["gfx942"], rocmVersion: "6.4.1", kind: "fatal-error" });
  });

  test("prints a summary, or says that it found nothing", async () => {
    expect((await analyze([], crashLog())).stdout).toContain("Target         gfx942  (line 3)\n");
    expect((await analyze([], "")).stdout).toContain("pipe with 2>&1");
  });

  test.each([
    ["there is no such file", path.join(folder, "missing.log")],
    ["it is a folder", folder],
    ["is not text", saved("kernel.bc", Buffer.alloc(100))],
  ])("fails with: %s", async (cause, file) => {
    expect(await analyze([file])).toEqual({ code: 1, stdout: "", stderr: expect.stringContaining(cause) });
  });
});

describe("commands on the database", () => {
  const env = { ICEBOX_DATA: path.join(folder, "data") };
  let tracker: Tracker;
  let token: string;

  // With no server running; the tests then run theirs beside one.
  beforeAll(async () => {
    await makeDataFolder(env.ICEBOX_DATA);
    await runCli(["user", "add", "root", "--role", "admin", "--password-stdin"], env, "wavefront sixty-four");
    token = (await runCli(["token", "create", "root"], env)).stdout;
    tracker = await startTracker(env);
  });
  afterAll(() => tracker?.stop());

  const listIssues = (headers = {}) => fetch(`${tracker.url}/api/v1/issues`, { headers });

  test("the first admin completes the set-up, as a private tracker", async () => {
    expect(tracker.output()).not.toContain("/setup/");
    expect((await listIssues()).status).toBe(401);
  });

  test("a token is printed alone, and lists what demo loads", async () => {
    expect(token).toMatch(/^icebox_[\w-]{43}\n$/);
    expect((await tracker.cli(["demo"])).stdout).toBe(`Loaded ${SAMPLE_ISSUES.length} sample issues.\n`);
    expect((await (await listIssues({ authorization: `Bearer ${token.trim()}` })).json()).total).toBe(
      SAMPLE_ISSUES.length,
    );
  });

  test("a user added with no password gets a link to choose one, and can get another", async () => {
    const link = new RegExp(`${tracker.url}/reset-password/[\\w-]{43}\\n$`);
    expect((await tracker.cli(["user", "add", "rita"])).stdout).toMatch(link);
    expect((await tracker.cli(["user", "reset-password", "rita"])).stdout).toMatch(link);
  });

  test.each([
    [["user", "add", "Root"], 'The username "root" is taken.'],
    [["user", "add", "two words"], "A username is made of"],
    [["user", "add", "ann", "--role", "boss"], "reporter, maintainer, admin"],
    [["user", "add", "ann", "--password-stdin"], "The password needs at least 8 characters."],
    [["token", "create", "nobody"], 'There is no user "nobody".'],
  ])("%j fails with its cause", async (args, cause) => {
    expect(await tracker.cli(args)).toEqual({ code: 1, stdout: "", stderr: expect.stringContaining(cause) });
  });
});

test.each([
  ["serve", "PORT", "web"],
  ["serve", "ICEBOX_TOOLCHAINS", "/no/such/folder"],
  ["worker", "ICEBOX_TOOLCHAINS", "/no/such/folder"],
])("icebox %s does not start with %s=%s, and names the setting", async (command, name, value) => {
  // Should it get further, it stops at this database.
  const env = { DATABASE_URL: "postgresql://localhost/none?host=/none", ICEBOX_RUN_JOBS: "1", [name]: value };
  expect(await runCli([command], env)).toMatchObject({ code: 1, stderr: expect.stringMatching(`^icebox: ${name} `) });
});
