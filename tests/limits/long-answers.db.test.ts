import { beforeAll, expect, test } from "vitest";
import type { Actor } from "@/lib/accounts/actor";
import { addComment } from "@/lib/comments/add-comment";
import { findComments } from "@/lib/comments/get-comments";
import { db } from "@/lib/db/client";
import { getIssuePage } from "@/lib/issues/get-issue-page";
import { findIssues } from "@/lib/issues/get-issues";
import { listEdits } from "@/lib/issues/history";
import { LIMITS } from "@/lib/limits";
import { seedIssue, seedPerson, useTestTracker } from "@/lib/testing/seed";

useTestTracker();

const COUNT = 10;
const FITTING = LIMITS.pageBytes / LIMITS.bodyBytes;
const LONG = `${"a".repeat(LIMITS.bodyBytes - 4)} end`;
let ada: Actor;

beforeAll(async () => {
  ada = await seedPerson("maintainer");
  for (let index = 0; index < COUNT; index++) {
    await seedIssue(ada);
    await addComment(ada, 1, { body: "long" });
    await db().revision.create({ data: { issueNumber: 1, editorId: ada.id, body: LONG } });
  }
  // Past the analyzer, which would take most of this test's time.
  await db().$executeRaw`UPDATE reports SET body = ${LONG}`;
  await db().$executeRaw`UPDATE comments SET body = ${LONG}`;
  await addComment(ada, 1, { body: "A short one, to the end" });
});

test.each([
  ["issues", (request) => findIssues(ada, "", request), COUNT],
  ["comments", (request) => findComments(ada, 1, request), COUNT + 1],
])("a page of long %s ends early, and the next has the rest", async (_, find, total) => {
  const first = await find({ limit: 100 });
  const second = await find({ limit: 100, cursor: first.next });
  expect([first.items.length, second.items.length, second.next]).toEqual([FITTING, total - FITTING, null]);
  expect([...first.items, ...second.items].every(({ body }) => body.endsWith(" end"))).toBe(true);
});

test("an edit history ends early too", async () => {
  expect(await listEdits(ada, 1, null)).toHaveLength(FITTING);
});

test("an issue's page shows the start of later long comments, unless one is asked for", async () => {
  const shown = async (viewer, whole?) =>
    (await getIssuePage(viewer, 1, whole)).timeline.flatMap((entry) =>
      "html" in entry && entry.html.includes(" end") && !entry.isCut ? entry.commentId : [],
    );
  expect(await shown(ada)).toEqual([1, 2, 11]);
  expect(await shown(ada, 7)).toEqual([1, 2, 7, 11]);
  const { timeline } = await getIssuePage(ada, 1);
  expect(timeline.filter((entry) => "html" in entry && entry.isCut && entry.html.length < 3000)).toHaveLength(8);

  // What a reader may not read takes none of the room, and asking for it shows nothing.
  await db().comment.updateMany({ where: { id: 1 }, data: { hidden: true } });
  expect(await shown(await seedPerson(), 1)).toEqual([2, 3, 11]);
});
