import { execFileSync } from "node:child_process";
import { existsSync, lstatSync, mkdtempSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import path from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { createTestDatabase } from "@/lib/testing/database";
import { ghIssue } from "@/lib/testing/github-records";
import { createPostgresDatabase, TEST_SERVER_URL, type TestDatabase } from "@/lib/testing/postgres";
import { query } from "@/lib/testing/query";
import { makeTemporaryFolder, removeFolder } from "@/lib/testing/temporary-folder";
import { runCli } from "@/lib/testing/tracker";

const folder = makeTemporaryFolder();
let database: TestDatabase;

const icebox = (args: string[], stdin?: string) => runCli(args, { DATABASE_URL: database.url }, stdin);

beforeAll(async () => {
  database = await createTestDatabase();
  await icebox(["import", "-"], JSON.stringify(ghIssue("acme/cc", 1, { body: "a\u009bb" })));
});

afterAll(async () => {
  await database?.remove();
  removeFolder(folder);
});

function earlierExport() {
  const file = path.join(mkdtempSync(path.join(folder, "out-")), "issues.jsonl");
  writeFileSync(file, "earlier");
  return file;
}

function expectUntouched(file: string) {
  expect([readFileSync(file, "utf8"), readdirSync(path.dirname(file))]).toEqual(["earlier", ["issues.jsonl"]]);
}

test.each(["export", "token create", "user reset-password"])("%s makes no tracker", async (command) => {
  const [file, ICEBOX_DATA] = [earlierExport(), path.join(folder, command)];
  const run = await runCli([...command.split(" "), command === "export" ? file : "ada"], { ICEBOX_DATA });
  expect(run).toMatchObject({ code: 1, stderr: expect.stringContaining("There is no tracker") });
  expect(existsSync(ICEBOX_DATA)).toBe(false);
  expectUntouched(file);
});

test.skipIf(!TEST_SERVER_URL)("export makes no tracker in an empty PostgreSQL database", async () => {
  const { url, remove } = await createPostgresDatabase(TEST_SERVER_URL);
  onTestFinished(remove);
  expect((await runCli(["export"], { DATABASE_URL: url })).stderr).toContain("There is no tracker");
  expect(await query(url, "SELECT FROM pg_tables WHERE schemaname = 'public'")).toEqual([]);
});

test("an export that fails leaves the earlier one", async () => {
  const file = earlierExport();
  await query(database.url, "ALTER TABLE imported_issues RENAME TO gone");
  onTestFinished(async () => void (await query(database.url, "ALTER TABLE gone RENAME TO imported_issues")));
  expect((await icebox(["export", file])).code).toBe(1);
  expectUntouched(file);
});

test("a link and a pipe are written through, and not replaced", async () => {
  const [file, link, pipe] = [earlierExport(), path.join(folder, "link"), path.join(folder, "pipe")];
  symlinkSync(file, link);
  execFileSync("mkfifo", [pipe]);
  const [piped] = await Promise.all([readFile(pipe, "utf8"), icebox(["export", pipe]), icebox(["export", link])]);
  expect(piped).toContain(String.raw`"a\u009bb"`);
  expect([readFileSync(file, "utf8"), lstatSync(link).isSymbolicLink()]).toEqual([piped, true]);
});
