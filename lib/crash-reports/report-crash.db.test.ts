import { expect, test } from "vitest";
import type { Actor } from "@/lib/accounts/actor";
import { db } from "@/lib/db/client";
import { updateIssue } from "@/lib/issues/update-issue";
import { crashLog } from "@/lib/testing/crash-log";
import { seedIssue, seedPerson, useTestTracker } from "@/lib/testing/seed";
import { reportCrash } from "./report-crash";

useTestTracker();

const report = (viewer: Actor, body: string, fields: object = {}) =>
  reportCrash(viewer, { title: "From CI", body, ...fields });
const segfault = (file: string) => `$ llc -mcpu=gfx942 ${file}\nSegmentation fault (core dumped)\n`;

test("the same crash a hundred times at once, from two accounts, is one issue", async () => {
  const people = [await seedPerson(), await seedPerson()];
  const outcomes = await Promise.all(
    Array.from({ length: 100 }, (_, run) => report(people[run % 2] as Actor, crashLog({ kernel: `kernel${run}` }))),
  );
  expect(outcomes.filter(({ isNew }) => isNew)).toHaveLength(1);
  expect(await db().issue.count()).toBe(1);
  expect(await db().sighting.count({ where: { source: "entered" } })).toBe(2);
}, 180_000);

test("a generic crash is one issue for each file, wherever it is built", async () => {
  const ci = await seedPerson();
  const runs = await Promise.all(["/ci/1/a.ll", "/ci/2/a.ll", "/ci/3/b.ll"].map((file) => report(ci, segfault(file))));
  const [first, again, other] = runs.map(({ issue }) => issue.number);
  expect([again === first, other === first]).toEqual([true, false]);
});

test("it goes to the original of a duplicate, and tells of the fix", async () => {
  const [ada, ci] = [await seedPerson("maintainer"), await seedPerson()];
  const log = (rocm: string) => crashLog({ message: "the scavenger ran out of emergency slots", rocm });
  const [duplicate, original] = [await seedIssue(ada, { body: log("6.4.1") }), await seedIssue(ada)];
  await updateIssue(ada, duplicate, { duplicateOf: original });
  await updateIssue(ada, original, { stateReason: "fixed", fixedIn: { rocm: "7.0.1" } });
  expect(await report(ci, log("6.4.1"))).toMatchObject({
    isNew: false,
    issue: { number: original },
    fix: { type: "lacks-fix" },
  });
  expect(await report(ci, log("7.1.0"))).toMatchObject({ issue: { regressionOf: original }, fix: { type: "has-fix" } });
});

test("what is confidential neither shows to others nor adds to a public issue", async () => {
  const [first, second] = [await seedPerson(), await seedPerson()];
  const log = crashLog({ message: "the embargoed opcode has no encoding" });
  const secret = await report(first, log, { confidential: true });
  const open = await report(second, log);
  expect([open.isNew, (await report(second, log, { confidential: true })).isNew]).toEqual([true, true]);
  expect((await report(first, log, { confidential: true })).issue.number).toBe(secret.issue.number);
});

test("a text without a failure is refused", async () => {
  await expect(report(await seedPerson(), "It is slow.")).rejects.toThrow("no failure");
});
