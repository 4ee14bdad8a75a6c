import { beforeAll, expect, test } from "vitest";
import type { Actor } from "../accounts/actor";
import { db } from "../db/client";
import { findIssues } from "../issues/get-issues";
import { updateIssue } from "../issues/update-issue";
import { outcomeOf } from "../testing/outcome";
import { seedPerson, useTestTracker } from "../testing/seed";
import { loadDemo } from "./load-demo";
import { SAMPLE_ISSUES } from "./samples/sample-issues";

useTestTracker();

let maintainer: Actor;

beforeAll(async () => {
  maintainer = await seedPerson("maintainer");
  await loadDemo(maintainer);
});

const issues = async () => (await findIssues(maintainer, "sort:created-asc", { limit: 100 })).items;

test("every sample is there, in its state and with its comments", async () => {
  expect(await issues()).toMatchObject(
    SAMPLE_ISSUES.map(({ title, closed, comments }) => ({
      title,
      stateReason: closed?.reason ?? null,
      commentCount: comments?.length ?? 0,
    })),
  );
});

test("the samples' history lies in the past, in the order of their numbers", async () => {
  const created = (await issues()).map(({ createdAt }) => createdAt.getTime());
  expect(created).toEqual(created.toSorted((a, b) => a - b));
  const recent = { where: { createdAt: { gt: new Date(Date.now() - 60 * 60 * 1000) } } };
  expect([await db().issue.count(recent), await db().comment.count(recent), await db().event.count(recent)]).toEqual([
    0, 0, 0,
  ]);
});

test("nobody can sign in as a sample's author", async () => {
  expect([await db().user.count({ where: { passwordHash: { not: null } } }), await db().accountLink.count()]).toEqual([
    0, 0,
  ]);
});

test("sending a sample's facts back changes nothing", async () => {
  const before = await issues();
  for (const { number, title, body, facts } of before) await updateIssue(maintainer, number, { title, body, facts });
  expect(await issues()).toEqual(before);
});

test("only maintainers load the samples, and only into an empty tracker", async () => {
  expect(await outcomeOf(async () => loadDemo(await seedPerson()))).toBe("forbidden");
  expect(await outcomeOf(() => loadDemo(maintainer))).toBe("conflict");
});
