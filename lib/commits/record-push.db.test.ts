import { beforeAll, expect, test } from "vitest";
import type { Actor } from "@/lib/accounts/actor";
import { db } from "@/lib/db/client";
import { getIssuePage } from "@/lib/issues/get-issue-page";
import { getIssue } from "@/lib/issues/get-issues";
import { updateIssue } from "@/lib/issues/update-issue";
import { pushOf } from "@/lib/testing/push";
import { seedIssue, seedPerson, useTestTracker } from "@/lib/testing/seed";
import { isSignedBy } from "./receive-webhook";
import { recordPush } from "./record-push";

useTestTracker();
let ada: Actor;
beforeAll(async () => {
  ada = await seedPerson("maintainer");
});

const stateOf = async (number: number) => (await getIssue(ada, number)).state;

async function commitsOn(number: number) {
  const { timeline } = await getIssuePage(ada, number);
  return timeline.flatMap((entry) => ("change" in entry && entry.change.type === "committed" ? entry.change : []));
}

test("the signature is checked as in GitHub's own example", () => {
  const signature = "sha256=757107ea0eb2509fc211221cce984b8a37570b6d7586c22c46f4379c8b043e17";
  const check = (body: string, given: string) => isSignedBy("It's a Secret to Everybody", Buffer.from(body), given);
  expect([check("Hello, World!", signature), check("Hello, World?", signature), check("Hello, World!", "")]).toEqual([
    true,
    false,
    false,
  ]);
});

test("a fix closes once it reaches the default branch, and a redelivery changes nothing", async () => {
  const number = await seedIssue(ada);
  const messages = [`Spill to memory\n\nFixes icebox#${number}, fixes icebox#999`];
  await recordPush(pushOf(messages, {}, "topic"));
  expect(await stateOf(number)).toBe("open");
  await Promise.all([recordPush(pushOf(messages)), recordPush(pushOf(messages))]);
  const commits = await commitsOn(number);
  expect(commits).toMatchObject([{ subject: "Spill to memory", author: "ada" }]);
  expect(await getIssue(ada, number)).toMatchObject({ stateReason: "fixed", fixedIn: { commit: commits[0]?.url } });

  await updateIssue(ada, number, { state: "open" });
  expect(await recordPush(pushOf(messages))).toEqual({ mentioned: 0, closed: 0 });
  expect(await stateOf(number)).toBe("open");
});

test.each([
  ["has issues of its own", "Fixes #N", {}, 0],
  ["is a fork", "Fixes #N", { has_issues: false, fork: true }, 0],
  ["names a pull request", "Spill less (#N)", { has_issues: false }, 0],
  ["has only this tracker", "Fixes #N", { has_issues: false }, 1],
])("a bare number from a repository that %s", async (_, message, repository, count) => {
  const push = pushOf([message.replace("N", String(await seedIssue(ada)))], repository);
  expect(await recordPush(push)).toEqual({ mentioned: count, closed: count });
});

test("an imported repository's numbers mean its own issues", async () => {
  const [local, imported] = [await seedIssue(ada), await seedIssue(ada)];
  await db().issue.update({ where: { number: imported }, data: { sourceRepo: "acme/old", sourceNumber: local } });
  await recordPush(pushOf([`Fixes #${local}`], { full_name: "Acme/Old", has_issues: false }));
  expect([await stateOf(local), await stateOf(imported)]).toEqual(["open", "closed"]);
  expect(await recordPush(pushOf([`Fixes #${imported}`], { full_name: "Acme/Old", has_issues: false }))).toEqual({
    mentioned: 0,
    closed: 0,
  });
  expect((await recordPush(pushOf([`See Acme/Old#${local}`]))).mentioned).toBe(1);
});

test("a private repository's words stay there", async () => {
  const number = await seedIssue(ada);
  await recordPush(pushOf([`Unreleased chip, see icebox#${number}`], { private: true }));
  expect(await commitsOn(number)).toMatchObject([{ subject: null, author: null }]);
});
