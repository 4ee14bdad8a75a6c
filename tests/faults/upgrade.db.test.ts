// Icebox wrote backups/format-1.backup from a small made-up tracker, with rows in every table that a backup holds.
// Every later version must read it, so it is never made again: a new format or schema gets a file of its own.

import { buffer } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import type { Actor } from "@/lib/accounts/actor";
import { authenticate } from "@/lib/accounts/credentials";
import { checkPassword, getActiveUser } from "@/lib/accounts/users";
import { downloadAttachment } from "@/lib/attachments/download-attachment";
import { listAttachments } from "@/lib/attachments/get-attachments";
import { restore } from "@/lib/backup/restore";
import { addComment } from "@/lib/comments/add-comment";
import { findComments } from "@/lib/comments/get-comments";
import { disconnect } from "@/lib/db/client";
import { type Migration, migrate, readMigrations } from "@/lib/db/migrate";
import { getIssuePage } from "@/lib/issues/get-issue-page";
import { findIssues, getIssue } from "@/lib/issues/get-issues";
import { listEdits } from "@/lib/issues/history";
import { closeQueue, openQueue } from "@/lib/jobs/open-queue";
import { queue } from "@/lib/jobs/queue";
import { getInbox } from "@/lib/notifications/inbox";
import { listRuns } from "@/lib/runs/get-runs";
import { listSavedSearches } from "@/lib/saved-searches/saved-searches";
import { crashLog } from "@/lib/testing/crash-log";
import { useTestDatabase } from "@/lib/testing/database";
import { outcomeOf } from "@/lib/testing/outcome";
import { query } from "@/lib/testing/query";
import { seedIssue } from "@/lib/testing/seed";
import { suggestForText } from "@/lib/testing/suggest-for-text";

const BACKUP = fileURLToPath(new URL("backups/format-1.backup", import.meta.url));
/** It opens only the tracker in that file. */
const TOKEN = "icebox_SKf8sbGf9X6MlInQuK-7RKl_aVBv39wDZSe07oYMEjY";

/** Databases and backups hold these checksums. To change the schema, add a migration. */
const RELEASED = {
  "0001_extensions": "fc27e97b9a61877f7f59d59a69c8c0bd2cd3271bc44b9f208800ed458d18a10b",
  "0002_tracker": "718ae87022e6d32573c4308f14d11b1b662fd0bfc8fa8314a8936dd8a2efc9a5",
  "0003_rate_limits": "2c7ec2b721efbb351065a48e414b0ac522119cde210eda33aafc7147548d5aa0",
  "0004_run_hints": "aa23adc80d880da06432fce12d182b31db4a921edea115d24c27c33aebeb445e",
};

const released = readMigrations().slice(0, Object.keys(RELEASED).length);
const withLater = (sql: string): Migration[] => [...readMigrations(), { name: "9999_later", sql, checksum: "" }];
const LATER = withLater("ALTER TABLE issues ADD later text; UPDATE issues SET later = upper(title)");

useTestDatabase();
const url = () => process.env.DATABASE_URL as string;
const restoreWith = (migrations: Migration[]) => restore({ databaseUrl: url(), dataDir: "" }, BACKUP, migrations);

test("the released migrations are as they were", () => {
  expect(Object.fromEntries(released.map(({ name, checksum }) => [name, checksum]))).toEqual(RELEASED);
});

test("a later migration that fails leaves no row of the backup", async () => {
  await expect(restoreWith(withLater("SELECT 1 / 0"))).rejects.toThrow("rolled back");
  expect(await query(url(), "SELECT FROM users")).toEqual([]);
});

describe.each([
  ["restored by a later version", () => restoreWith(LATER)],
  [
    "upgraded in place",
    async () => {
      await query(url(), "DROP SCHEMA IF EXISTS public, pgboss CASCADE; CREATE SCHEMA public");
      await restoreWith(released);
      await migrate(url());
      expect(await migrate(url(), LATER)).toEqual(["9999_later"]);
    },
  ],
])("the first tracker, %s", (_, arrive) => {
  let [maintainer, reporter, stranger]: Actor[] = [];
  beforeAll(async () => {
    await arrive();
    await openQueue({ supervise: false });
    [maintainer, reporter, stranger] = await Promise.all(["maintainer", "reporter", "stranger"].map(getActiveUser));
  });
  afterAll(() => closeQueue().then(disconnect));

  const found = async (viewer: Actor, q: string) =>
    (await findIssues(viewer, q, { limit: 10 })).items.map(({ number }) => number).sort();

  test("went through the later migration, which this version refuses", async () => {
    expect(await query(url(), "SELECT later FROM issues WHERE number = 1")).toEqual([{ later: "SPILL STOPS LLC" }]);
    await expect(migrate(url())).rejects.toThrow("newer than this Icebox");
  });

  test("has its passwords and tokens", async () => {
    expect(await checkPassword("admin", "wavefronts of sixty-four")).toMatchObject({ role: "admin" });
    expect(await authenticate("token", TOKEN)).toMatchObject({ login: "maintainer", limits: { readOnly: true } });
  });

  test("has its issues, comments and edits", async () => {
    const issue = await getIssue(stranger, 1);
    expect(issue).toMatchObject({
      title: "Spill stops llc",
      body: expect.stringMatching(/^The kernel é😀 \\N no longer compiles\.\n\nLLVM ERROR/),
      author: "reporter",
      labels: expect.arrayContaining(["cdna3", "urgent"]),
      assignees: ["maintainer"],
      milestone: "Spring",
      facts: { pass: "Greedy Register Allocator", rocmVersion: "6.4.1", optLevel: "O3" },
    });
    expect((await findComments(stranger, 1, { limit: 10 })).items).toMatchObject([
      { author: "stranger", body: "@maintainer Same here, twice.", revision: 1 },
    ]);
    expect((await listEdits(reporter, 1, null)).flatMap(({ hunks }) => hunks.flat())).toContain("-First words.");
    expect(await getIssue(stranger, 3)).toMatchObject({ state: "closed", duplicateOf: 1 });
    expect(await getIssue(stranger, 4)).toMatchObject({ stateReason: "fixed", fixedIn: { llvm: "22" } });
    for (const number of [1, 2, 3, 4, 5, 7]) expect(await outcomeOf(() => getIssuePage(maintainer, number))).toBe("ok");
  });

  test("keeps private what was private", async () => {
    expect(await outcomeOf(() => getIssue(null, 1))).toBe("unauthenticated");
    expect([await found(reporter, "unreleased"), await found(stranger, "unreleased")]).toEqual([[2], []]);
    const [file] = await listAttachments(reporter, 1);
    expect([...(await buffer((await downloadAttachment(reporter, file.id)).bytes))]).toEqual([...Array(256).keys()]);
    expect(await outcomeOf(() => downloadAttachment(stranger, file.id))).toBe("not-found");
  });

  test("can be searched, and knows its crashes", async () => {
    expect(await found(stranger, "frame:emitPrologue target:gfx1100")).toEqual([1, 3]);
    expect(await found(stranger, '"imported comment"')).toEqual([7]);
    expect((await suggestForText(stranger, crashLog()))[0]).toMatchObject({ number: 1, match: "same-crash" });
  });

  test("has its runs, notifications, searches and waiting jobs", async () => {
    const [run] = await listRuns(maintainer, 4);
    expect(run.results.map(({ llvmMajor, outcome }) => `${llvmMajor} ${outcome}`).sort()).toEqual([
      "19 fails",
      "22 ok",
    ]);
    expect((await getInbox(maintainer)).rows).toContainEqual(expect.objectContaining({ number: 1, unread: true }));
    expect(await listSavedSearches(maintainer)).toMatchObject([{ name: "Spills", query: "spill", following: true }]);
    expect(await queue().fetch("confirm-address")).toMatchObject([{ data: { userId: reporter.id } }]);
  });

  test("carries on counting", async () => {
    expect(await seedIssue(reporter, { body: crashLog() })).toBe(8);
    expect(await addComment(reporter, 8, { body: "Still so." })).toMatchObject({ id: 3 });
  });
});
