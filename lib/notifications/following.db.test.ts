import { expect, test } from "vitest";
import { addComment } from "@/lib/comments/add-comment";
import { deleteComment, editComment } from "@/lib/comments/change-comment";
import { db } from "@/lib/db/client";
import { unsafeLoadDemo } from "@/lib/demo/load-demo";
import { getIssueList } from "@/lib/issues/get-issue-list";
import { updateIssue } from "@/lib/issues/update-issue";
import { saveSearch } from "@/lib/saved-searches/saved-searches";
import { crashLog } from "@/lib/testing/crash-log";
import { dispatchAll, toldOf } from "@/lib/testing/notifications";
import { seedIssue, seedPerson, useTestTracker } from "@/lib/testing/seed";
import { followIssue, followLabel, getFollowing } from "./following";

useTestTracker();

const cast = () => Promise.all([seedPerson(), seedPerson(), seedPerson("maintainer")]);
const crashLabel = async () => (await db().label.findUniqueOrThrow({ where: { key: "crash" } })).id;

// First, because the samples go only into an empty tracker.
test("loading the samples tells nobody", async () => {
  const admin = await seedPerson("admin");
  await followLabel(admin, await crashLabel(), true);
  await saveSearch(admin, { name: "All", query: "is:issue", following: true });
  expect(await unsafeLoadDemo()).toBeGreaterThan(10);
  await dispatchAll();
  expect(await db().notification.count()).toBe(0);
});

test("those who take part are told, but never of their own act", async () => {
  const [author, commenter, maintainer] = await cast();
  const assignee = await seedPerson("maintainer");
  const number = await seedIssue(author);
  await dispatchAll();
  await addComment(commenter, number, { body: "Same here." });
  await dispatchAll();
  await updateIssue(maintainer, number, { assignees: [assignee.login], milestone: "7.2", labels: ["confirmed"] });
  await updateIssue(maintainer, number, { stateReason: "fixed" });

  const closed = `${maintainer.login} closed this as fixed`;
  expect(await toldOf(author, number)).toEqual([`author: ${commenter.login} commented`, `author: ${closed}`]);
  expect(await toldOf(commenter, number)).toEqual([`commenter: ${closed}`]);
  expect(await toldOf(assignee, number)).toEqual([
    `assignee: ${maintainer.login} assigned ${assignee.login}`,
    `assignee: ${closed}`,
  ]);
  expect(await toldOf(maintainer, number)).toEqual([]);
});

test("an unfollow outlasts commenting and being assigned, and only a mention gets through", async () => {
  const [author, , maintainer] = await cast();
  const number = await seedIssue(author);
  await followIssue(author, number, false);
  await addComment(author, number, { body: "One more thing." });
  await updateIssue(maintainer, number, { assignees: [author.login] });
  await addComment(maintainer, number, { body: `@${author.login.toUpperCase()}, which GPU?` });
  await addComment(maintainer, number, { body: "Never mind." });
  expect(await toldOf(author, number)).toEqual([`mention: ${maintainer.login} commented`]);
  expect(await getFollowing(author, number)).toMatchObject({ reason: null });
  await followIssue(author, number, true);
  expect(await getFollowing(author, number)).toMatchObject({ reason: "assignee" });
});

test.each([
  "`@NAME`",
  "```\n@NAME\n```",
  "define amdgpu_kernel void @NAME() {",
  "me@NAME",
  '<a class="mention">`@NAME`</a>',
])("%j is no mention", async (text) => {
  const [author, named] = await cast();
  const number = await seedIssue(author, { body: text.replace("NAME", named.login) });
  expect(await toldOf(named, number)).toEqual([]);
  expect(await getFollowing(named, number)).toMatchObject({ reason: null });
});

test("an edit tells only those newly mentioned, and searches follow the text", async () => {
  const [author, first, second] = await cast();
  const number = await seedIssue(author);
  await dispatchAll();
  const found = async (query: string) => (await getIssueList(first, query)).items.map((issue) => issue.number);
  const { id } = await addComment(author, number, { body: `cc @${first.login}` });
  await dispatchAll();
  await editComment(author, number, id, { body: `cc @${first.login} and @${second.login}` });
  expect(await toldOf(first, number)).toEqual([`mention: ${author.login} commented`]);
  expect(await toldOf(second, number)).toEqual([`mention: ${author.login} mentioned you in an edit`]);
  expect(await found("mentions:@me")).toEqual([number]);
  expect(await found(`involves:${second.login}`)).toEqual([number]);

  await deleteComment(author, number, id);
  expect(await toldOf(first, number)).toEqual([]);
  expect(await found("mentions:@me")).toEqual([]);
  await updateIssue(author, number, { body: `For @${first.login}` });
  expect(await toldOf(first, number)).toEqual([`mention: ${author.login} mentioned you in an edit`]);
});

test("closing as a duplicate carries followers along the chain, and reopening undoes it", async () => {
  const [author, other, maintainer] = await cast();
  const [original, middle, last] = [await seedIssue(other), await seedIssue(other), await seedIssue(author)];
  await dispatchAll();
  await updateIssue(maintainer, last, { duplicateOf: middle });
  await updateIssue(maintainer, middle, { duplicateOf: original });
  await addComment(maintainer, original, { body: "Found it." });
  expect(await toldOf(author, original)).toEqual([`duplicate: ${maintainer.login} commented`]);
  await updateIssue(maintainer, middle, { state: "open" });
  await addComment(maintainer, original, { body: "Fixed it." });
  expect(await toldOf(author, original)).toHaveLength(1);
});

test("a duplicate that someone may not see, or has unfollowed, carries them nowhere", async () => {
  const [author, mentioned, maintainer] = await cast();
  const original = await seedIssue(maintainer);
  const duplicate = await seedIssue(author, { body: `@${mentioned.login}`, confidential: true });
  await followIssue(author, duplicate, false);
  const behind = await seedPerson();
  await updateIssue(maintainer, await seedIssue(behind), { duplicateOf: duplicate });
  await updateIssue(maintainer, duplicate, { duplicateOf: original });
  await addComment(maintainer, original, { body: "Found it." });
  for (const person of [author, mentioned, behind]) {
    expect(await toldOf(person, original)).toEqual([]);
    expect(await getFollowing(person, original)).toMatchObject({ reason: null });
  }
});

test("a label's follower hears once of an issue that gets it, then of its activity", async () => {
  const [author, follower, maintainer] = await cast();
  await followLabel(follower, await crashLabel(), true);
  const [byRule, byHand] = [await seedIssue(author, { body: crashLog() }), await seedIssue(author)];
  expect(await toldOf(follower, byRule)).toEqual([`label: ${author.login} opened this`]);
  await updateIssue(maintainer, byHand, { labels: ["crash"] });
  await dispatchAll();
  await addComment(author, byHand, { body: "Thanks." });
  expect(await toldOf(follower, byHand)).toEqual([
    `label: ${maintainer.login} added crash`,
    `label: ${author.login} commented`,
  ]);
  await followLabel(follower, await crashLabel(), false);
  await addComment(author, byHand, { body: "Any news?" });
  expect(await toldOf(follower, byHand)).toHaveLength(2);
});

test("a regression reaches its own actor, and nobody who may not see the new report", async () => {
  const [author, witness, maintainer] = await cast();
  const logOn = (rocm) => crashLog({ message: "a crash that comes back", rocm });
  const fixed = await seedIssue(author, { body: logOn("6.4.1") });
  await updateIssue(maintainer, fixed, { fixedIn: { rocm: "7.0.1" } });
  await dispatchAll();
  for (const person of [witness, maintainer]) await followIssue(person, fixed, true);
  const before = await toldOf(author, fixed);
  const report = await seedIssue(witness, { body: logOn("7.1.0"), confidential: true });
  const told = [
    `chosen: ${witness.login} reported this crash again from ROCm 7.1.0 in #${report}: a possible regression`,
  ];
  expect(await toldOf(witness, fixed)).toEqual(told);
  expect(await toldOf(maintainer, fixed)).toEqual(told);
  expect(await toldOf(author, fixed)).toEqual(before);
});

test("nobody follows what they may not see", async () => {
  const [author, stranger] = await cast();
  const number = await seedIssue(author, { confidential: true });
  await expect(followIssue(stranger, number, true)).rejects.toMatchObject({ code: "not-found" });
  await expect(followIssue(null, number, true)).rejects.toMatchObject({ code: "unauthenticated" });
});
