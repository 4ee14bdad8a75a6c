import { expect, test } from "vitest";
import { addComment } from "@/lib/comments/add-comment";
import { db } from "@/lib/db/client";
import { updateIssue } from "@/lib/issues/update-issue";
import { LIMITS } from "@/lib/limits";
import { getInbox } from "@/lib/notifications/inbox";
import { crashLog } from "@/lib/testing/crash-log";
import { dispatchAll, toldOf } from "@/lib/testing/notifications";
import { seedFile, seedIssue, seedPerson, useTestTracker } from "@/lib/testing/seed";
import { deleteSearch, followSearch, listSavedSearches, renameSearch, saveSearch } from "./saved-searches";

useTestTracker();

const cast = () => Promise.all([seedPerson(), seedPerson(), seedPerson("maintainer")]);
const MATCHED = "search: This came to match your search";

test("a search is saved, renamed and deleted by its owner alone", async () => {
  const [owner, , other] = await cast();
  const id = await saveSearch(owner, { name: "Mine", query: "author:@me" });
  await renameSearch(owner, id, "My reports");
  for (const act of [
    () => renameSearch(other, id, "x"),
    () => followSearch(other, id, true),
    () => deleteSearch(other, id),
  ]) {
    await expect(act()).rejects.toMatchObject({ code: "not-found" });
  }
  expect(await listSavedSearches(other)).toEqual([]);
  expect(await listSavedSearches(owner)).toEqual([{ id, name: "My reports", query: "author:@me", following: false }]);
  await deleteSearch(owner, id);
  expect(await listSavedSearches(owner)).toEqual([]);
});

test("a faulty query, a taken name and one search too many are refused", async () => {
  const [owner] = await cast();
  await expect(saveSearch(owner, { name: "a", query: "taget:gfx950" })).rejects.toThrow("Did you mean target:?");
  await saveSearch(owner, { name: "a", query: "gfx950" });
  await expect(saveSearch(owner, { name: "a", query: "gfx942" })).rejects.toThrow('named "a" already');
  for (let count = 1; count < LIMITS.savedSearchesPerPerson; count++)
    await saveSearch(owner, { name: `${count}`, query: "x" });
  await expect(saveSearch(owner, { name: "b", query: "x" })).rejects.toThrow("Delete one first");
});

test("its follower hears of an issue from when it comes to match until it has left", async () => {
  const [author, follower] = await cast();
  await saveSearch(follower, { name: "MI350", query: "is:open gfx950", following: true });
  const [filed, corrected] = [
    await seedIssue(author, { body: crashLog({ target: "gfx950" }) }),
    await seedIssue(author),
  ];
  expect(await toldOf(follower, filed)).toEqual([`search: ${author.login} opened this`]);
  expect(await toldOf(follower, corrected)).toEqual([]);
  await updateIssue(author, corrected, { facts: { targets: ["gfx950"] } });
  expect(await toldOf(follower, corrected)).toEqual([MATCHED]);
  expect((await getInbox(follower)).rows[0]).toMatchObject({ number: corrected, source: "MI350" });
  await updateIssue(author, corrected, { stateReason: "invalid" });
  await dispatchAll();
  await addComment(author, corrected, { body: "Sorry." });
  expect(await toldOf(follower, corrected)).toEqual([MATCHED, `search: ${author.login} closed this as invalid`]);
});

test("what matched already is no news, but its activity is, until the search is unfollowed", async () => {
  const [author, follower, maintainer] = await cast();
  const number = await seedIssue(author, { body: "In foldWavefrontShuffle" });
  await dispatchAll();
  const id = await saveSearch(follower, { name: "Shuffles", query: "frontshuf" });
  await followSearch(follower, id, true);
  await updateIssue(maintainer, number, { milestone: "7.2" });
  expect(await toldOf(follower, number)).toEqual([]);
  await addComment(author, number, { body: "Still there." });
  expect(await toldOf(follower, number)).toEqual([`search: ${author.login} commented`]);
  await followSearch(follower, id, false);
  await addComment(author, number, { body: "And now." });
  expect(await toldOf(follower, number)).toHaveLength(1);
});

test("a search finds no private file and no confidential issue, until that is published", async () => {
  const [author, follower, maintainer] = await cast();
  await saveSearch(follower, { name: "RDNA4", query: "gfx1201", following: true });
  const body = crashLog({ target: "gfx1201" });
  const [withFile, secret] = [await seedIssue(author), await seedIssue(author, { body, confidential: true })];
  await seedFile(author, withFile, body, { private: true });
  expect([...(await toldOf(follower, withFile)), ...(await toldOf(follower, secret))]).toEqual([]);
  await updateIssue(maintainer, secret, { confidential: false });
  expect(await toldOf(follower, secret)).toEqual([MATCHED]);
});

test("a stored query that has become faulty holds up nobody else", async () => {
  const [author, follower] = await cast();
  await db().savedSearch.create({ data: { userId: follower.id, name: "Old", query: "kind:gone", following: true } });
  const number = await seedIssue(author, { body: `@${follower.login}` });
  expect(await toldOf(follower, number)).toHaveLength(1);
});
