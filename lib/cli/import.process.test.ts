import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import path from "node:path";
import { afterAll, expect, test } from "vitest";
import { makeDataFolder } from "@/lib/testing/data-folder";
import { ghComment, ghIssue } from "@/lib/testing/github-records";
import { removeFolder } from "@/lib/testing/temporary-folder";
import { runCli, spawnCli } from "@/lib/testing/tracker";

async function newTracker() {
  const folder = await makeDataFolder();
  afterAll(() => removeFolder(folder));
  return { ICEBOX_DATA: folder };
}

const [clean, killed] = [await newTracker(), await newTracker()];

test("an import that is killed midway and run again equals one clean run", async () => {
  const lines = Array.from({ length: 240 }, (_, at) => {
    const fields = { body: "Fails on gfx942.", labels: [`l${at % 3}`], comments: [ghComment(at, "Same here.")] };
    return `${JSON.stringify(ghIssue(`acme/r${Number(at % 8 === 0)}`, Math.ceil((at + 1) / 1.1), fields))}\n`;
  });
  const all = [...lines, JSON.stringify(ghIssue("acme/r2", 1))].join("");
  const whole = await runCli(["import", "-"], clean, all);
  expect(whole.code).toBe(0);

  // The bad record is named when the reading gets there, while an earlier batch is being written.
  const child = spawnCli(["import", "-"], killed);
  child.stdin.write(`${lines.slice(0, 170).join("")}oops\n`);
  await once(child.stderr, "data");
  child.kill("SIGKILL");
  await once(child, "close");
  const rest = await runCli(["import", "-"], killed, all);
  expect(rest.stdout).toMatch(/^Imported [1-9].* [1-9]\d+ unchanged/);

  const [expected, actual] = await Promise.all([runCli(["export"], clean), runCli(["export"], killed)]);
  expect(expected.stdout.split("\n").length).toBeGreaterThan(200);
  expect(actual.stdout).toBe(expected.stdout);
}, 120_000);

test("bad records and bad arguments end in a failure that names them", async () => {
  const file = path.join(clean.ICEBOX_DATA, "issues.jsonl");
  await writeFile(file, `{"message":"\\u001b[2JNot Found"}\n${JSON.stringify(ghIssue("acme/bad", 900))}`);
  expect(await runCli(["import", file], clean)).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/^Imported 1 issue .*Skipped 1 bad record/s),
    stderr: `Skipped ${file}, line 1, record 1: It is an error from GitHub: Not Found\n`,
  });
  expect(await runCli(["import", file, "none.json"], clean)).toMatchObject({
    code: 1,
    stderr: "icebox: Cannot read none.json: there is no such file or folder.\n",
  });
  expect(await runCli(["import", "--github", "acme"], clean)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("OWNER/NAME"),
  });
}, 60_000);
