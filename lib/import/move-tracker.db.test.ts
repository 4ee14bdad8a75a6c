import { beforeAll, beforeEach, expect, test } from "vitest";
import type { Actor } from "@/lib/accounts/actor";
import { addComment } from "@/lib/comments/add-comment";
import { deleteComment, editComment } from "@/lib/comments/change-comment";
import { db } from "@/lib/db/client";
import { updateIssue } from "@/lib/issues/update-issue";
import { crashLog } from "@/lib/testing/crash-log";
import { ghComment, ghIssue, importJson } from "@/lib/testing/github-records";
import { seedIssue, seedPerson, useTestTracker } from "@/lib/testing/seed";
import { unsafeExportRecords } from "./export-records";

useTestTracker({ isPublic: true });

const PUBLIC = { visibility: "public" } as const;

let admin: Actor;
beforeAll(async () => {
  admin = await seedPerson("admin");
});
beforeEach(empty);

async function empty() {
  await db().$executeRaw`TRUNCATE issues, imported_issues CASCADE`;
  await db().tracker.updateMany({ data: { lastIssueNumber: 0 } });
}

/** Exports the tracker, and leaves an empty one. */
async function moveOut() {
  const records = [];
  for await (const record of unsafeExportRecords()) records.push(record);
  await empty();
  return records;
}

function stored(number: number) {
  return db().issue.findUniqueOrThrow({
    where: { number },
    include: { report: true, comments: { orderBy: { id: "asc" } }, labels: { include: { label: true } } },
  });
}

test.each<[string, () => Promise<unknown>]>([
  ["a move", async () => importJson(await moveOut(), PUBLIC)],
  ["its repository was private for a while", () => importJson([ghIssue("acme/cc", 1)], { visibility: "private" })],
])("an issue that was made confidential stays so after %s", async (_, meanwhile) => {
  await importJson([ghIssue("acme/cc", 1)], PUBLIC);
  await updateIssue(admin, 1, { confidential: true });
  await meanwhile();
  await importJson([ghIssue("acme/cc", 1)], PUBLIC);
  expect((await stored(1)).confidential).toBe(true);
});

test("of the issues that were hidden as a precaution, those that a person hid again stay hidden", async () => {
  const records = [ghIssue("acme/cc", 1), ghIssue("acme/cc", 2)];
  await importJson(records);
  for (const confidential of [false, true]) await updateIssue(admin, 1, { confidential });
  await importJson(records, PUBLIC);
  expect([(await stored(1)).confidential, (await stored(2)).confidential]).toEqual([true, false]);
});

test.each([
  ["older", "2024-04-01T00:00:00Z"],
  ["newer", "2999-01-01T00:00:00Z"],
])("edits outlast a move and a record that is %s than they are", async (_, updatedAt) => {
  const original = ghIssue("acme/cc", 1, { labels: ["theirs"], comments: [ghComment(1, "One"), ghComment(2, "Two")] });
  await importJson([original], PUBLIC);
  const [first, second] = (await stored(1)).comments;
  await updateIssue(admin, 1, { title: "Ours", body: "Ours", stateReason: "invalid", labels: ["ours"] });
  await editComment(admin, 1, first.id, { body: "Ours" });
  await deleteComment(admin, 1, second.id);
  const records = await moveOut();
  const changed = { ...original, updatedAt, locked: true };
  for (const file of [records, records, [changed], records]) await importJson(file, PUBLIC);
  expect(await stored(1)).toMatchObject({
    locked: true,
    title: "Ours",
    report: { body: "Ours" },
    stateReason: "invalid",
    labels: [{ label: { name: "ours" } }],
    comments: [{ body: "Ours" }],
  });
  await importJson([{ ...changed, updatedAt: "2999-02-01T00:00:00Z", milestone: "7.0" }], PUBLIC);
  expect(await stored(1)).toMatchObject({ title: "Ours", locked: true, milestoneId: expect.any(Number) });
});

test("a report that was added to an issue still counts after a move", async () => {
  await importJson([ghIssue("acme/cc", 1, { body: crashLog() })], PUBLIC);
  const body = crashLog({ target: "gfx1100", pass: "SROA", message: "bad slice", frame: "llvm::sroa::rewrite" });
  await addComment(admin, 1, { body, report: {} });
  await importJson(await moveOut(), PUBLIC);
  expect(await stored(1)).toMatchObject({ failureCount: 2, comments: [{ isAddedReport: true }] });
});

const fix = { state: "CLOSED", fixedIn: { rocm: "6.3.0" } };
const [before, after] = ["6.2.0", "6.4.1"].map((rocm) => ({ body: crashLog({ rocm }) }));
const duplicate = { state: "CLOSED", closeReason: "duplicate", duplicateOf: ghIssue("acme/cc", 200).url };

test.each([
  ["before its fix", { 1: after, 200: { ...before, ...fix } }, 1, 200],
  ["after its fix", { 1: { ...before, ...fix }, 200: after }, 200, 1],
  ["with the crash of its fix's duplicate", { 1: after, 2: { ...before, ...duplicate }, 200: fix }, 1, 200],
  ["in the fixed issue itself", { 1: { ...after, ...fix } }, 1, 1],
])("a regression is marked when it comes %s", async (_, fields, number, fixed) => {
  const records = Array.from({ length: 200 }, (_, at) => ghIssue("acme/cc", at + 1, fields[at + 1]));
  await importJson(records, PUBLIC);
  expect((await stored(number)).regressionOf).toBe(fixed);
});

test("a second run marks the regressions that an interrupted one did not get to", async () => {
  const records = [ghIssue("acme/cc", 1, after), ghIssue("acme/cc", 2, { ...before, ...fix })];
  await importJson(records, PUBLIC);
  await db().issue.updateMany({ data: { regressionOf: null } });
  await importJson(records, PUBLIC);
  expect((await stored(1)).regressionOf).toBe(2);
});

/** The export of a new tracker with one issue. */
async function exportOf(title: string) {
  await db().tracker.updateMany({ data: { authSecret: `The secret of ${title}` } });
  await seedIssue(admin, { title });
  return moveOut();
}

test("two trackers with no address of their own keep their issues and their people apart", async () => {
  const files = [await exportOf("First"), await exportOf("Second")];
  for (const file of [...files, ...files]) await importJson(file);
  const issues = await db().issue.findMany({ orderBy: { number: "asc" } });
  expect(issues.map(({ title }) => title)).toEqual(["First", "Second"]);
  expect(issues[0].authorId).not.toBe(issues[1].authorId);
});

test("another issue at a known address stops the import, in the same run or a later one", async () => {
  const [first, second] = [await exportOf("First"), await exportOf("Second")].map(([record]) => ({
    ...record,
    url: "https://bugs.example.com/issues/1",
  }));
  await expect(importJson([first, second])).rejects.toThrow("another ICEBOX_URL");
  await importJson([first]);
  await expect(importJson([second])).rejects.toThrow("another ICEBOX_URL");
  expect(await db().issue.findMany()).toMatchObject([{ title: "First" }]);
});
