import { expect, test } from "vitest";
import type { Actor } from "@/lib/accounts/actor";
import { updateAttachment } from "@/lib/attachments/change-attachment";
import { addComment } from "@/lib/comments/add-comment";
import { deleteComment } from "@/lib/comments/change-comment";
import { db } from "@/lib/db/client";
import { updateIssue } from "@/lib/issues/update-issue";
import { dispatchAll, toldOf } from "@/lib/testing/notifications";
import { seedFile, seedIssue, seedPerson, useTestTracker } from "@/lib/testing/seed";
import { followIssue, getFollowing } from "./following";
import { deleteOldNotifications, getInbox, hasUnread, markRead } from "./inbox";

useTestTracker();

async function rowsOf(person: Actor) {
  await dispatchAll();
  return (await getInbox(person)).rows;
}

async function followed(role: "reporter" | "maintainer" = "reporter") {
  const [author, reader] = [await seedPerson(), await seedPerson(role)];
  const number = await seedIssue(author);
  await dispatchAll();
  await followIssue(reader, number, true);
  return { author, reader, number };
}

test("an issue has one row, which falls back when its last comment is deleted and goes with the issue", async () => {
  const { author, reader, number } = await followed();
  await updateIssue(author, number, { stateReason: "invalid" });
  const { id } = await addComment(author, number, { body: "My mistake." });
  expect(await rowsOf(reader)).toMatchObject([
    {
      number,
      what: `${author.login} commented`,
      path: `/issues/${number}#comment-${id}`,
      reason: "chosen",
      unread: true,
    },
  ]);
  await deleteComment(author, number, id);
  expect(await rowsOf(reader)).toMatchObject([{ what: `${author.login} closed this as invalid` }]);
  await db().issue.delete({ where: { number } });
  expect(await rowsOf(reader)).toEqual([]);
  expect(await hasUnread(reader)).toBe(false);
});

test("marking as read leaves what came later, and what is someone else's", async () => {
  const { author, reader, number } = await followed();
  const other = await seedPerson();
  await addComment(other, number, { body: "First." });
  const shown = (await rowsOf(reader))[0]?.activityId ?? 0;
  await addComment(other, number, { body: "Second." });
  await dispatchAll();
  await markRead(reader, { upTo: shown });
  expect(await hasUnread(reader)).toBe(true);
  await markRead(reader, { issueNumber: number, upTo: (await getFollowing(reader, number))?.latestUnread ?? 0 });
  expect(await hasUnread(reader)).toBe(false);
  expect(await getFollowing(reader, number)).toMatchObject({ latestUnread: null });
  expect((await getInbox(reader, { onlyUnread: true })).rows).toEqual([]);
  expect(await hasUnread(author)).toBe(true);
});

test("pages neither drop nor repeat an issue, with several dispatchers at work", async () => {
  const [author, reader] = [await seedPerson(), await seedPerson()];
  const numbers = [];
  for (let count = 0; count < 55; count++) numbers.unshift(await seedIssue(author, { body: `@${reader.login}` }));
  await Promise.all([dispatchAll(), dispatchAll(), dispatchAll()]);
  await dispatchAll();
  const first = await getInbox(reader);
  const second = await getInbox(reader, { before: first.older ?? 0 });
  expect([...first.rows, ...second.rows].map(({ number }) => number)).toEqual(numbers);
  expect(second.older).toBeNull();
});

test("an issue made confidential leaves the inbox and the bell at once, and sends no more", async () => {
  const { author, reader, number } = await followed();
  await addComment(author, number, { body: "Public." });
  expect(await rowsOf(reader)).toHaveLength(1);
  await updateIssue(author, number, { confidential: true });
  expect(await rowsOf(reader)).toEqual([]);
  expect(await hasUnread(reader)).toBe(false);
  await addComment(author, number, { body: `Secret, @${reader.login}.` });
  expect(await toldOf(reader, number)).toHaveLength(1);
});

test("a demoted maintainer loses what is confidential, and a disabled one is sent nothing", async () => {
  const { author, reader, number } = await followed("maintainer");
  await updateIssue(author, number, { confidential: true });
  await addComment(author, number, { body: "Secret." });
  expect(await rowsOf(reader)).toHaveLength(1);
  expect(await rowsOf({ ...reader, role: "reporter" })).toEqual([]);
  expect(await hasUnread({ ...reader, role: "reporter" })).toBe(false);
  await db().user.update({ where: { id: reader.id }, data: { disabledAt: new Date() } });
  await addComment(author, number, { body: "More." });
  expect(await toldOf(reader, number)).toHaveLength(1);
});

test("a private file is news only to those who may open it", async () => {
  const { author, reader, number } = await followed();
  await seedFile(author, number, "secret", { private: true });
  expect(await toldOf(reader, number)).toEqual([]);
  const { id } = await seedFile(author, number, "open");
  expect(await rowsOf(reader)).toMatchObject([{ what: `${author.login} attached a file` }]);
  await updateAttachment(author, id, { private: true });
  expect(await rowsOf(reader)).toEqual([]);
  expect(await hasUnread(reader)).toBe(false);
});

test("the clean-up takes only what is old", async () => {
  const { author, reader, number } = await followed();
  await updateIssue(author, number, { stateReason: "invalid" });
  await dispatchAll();
  await db().activity.updateMany({ where: { issueNumber: number }, data: { createdAt: new Date(0) } });
  await updateIssue(author, number, { state: "open" });
  await deleteOldNotifications();
  expect(await toldOf(reader, number)).toEqual([`chosen: ${author.login} reopened this`]);
});
