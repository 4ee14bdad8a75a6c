import { beforeAll, expect, onTestFinished, test } from "vitest";
import type { Actor } from "@/lib/accounts/actor";
import { updateAttachment } from "@/lib/attachments/change-attachment";
import { addComment } from "@/lib/comments/add-comment";
import { db } from "@/lib/db/client";
import { getIssuePage } from "@/lib/issues/get-issue-page";
import { updateIssue } from "@/lib/issues/update-issue";
import { addSighting } from "@/lib/sightings/change-sightings";
import { crashLog } from "@/lib/testing/crash-log";
import { toldOf } from "@/lib/testing/notifications";
import { seedFile, seedIssue, seedPerson, useTestTracker } from "@/lib/testing/seed";
import { deleteRule, listRules, saveRule } from "./rules";

useTestTracker();

let author: Actor;
let maintainer: Actor;
beforeAll(async () => {
  [author, maintainer] = [await seedPerson(), await seedPerson("maintainer")];
});

async function addRule(query: string, effect: string, target: string) {
  await saveRule(maintainer, null, { name: `To ${target}`, query, effect, target });
  const id = (await listRules(maintainer)).at(-1)?.id ?? 0;
  onTestFinished(() => deleteRule(maintainer, id));
  return id;
}

const pageOf = (number: number) => getIssuePage(maintainer, number);
const labelsOf = async (number: number) => (await pageOf(number)).issue.labels.map(({ name }) => name);

test.each([
  [crashLog(), ["crash"]],
  ["The kernel gives wrong results.", ["miscompilation"]],
  ["It fails to compile.", ["compile-error"]],
  ["The compiler hangs.", ["hang"]],
  ["There is a memory access fault.", ["runtime-fault"]],
  ["*** Bad machine code: Using an undefined physical register ***", ["crash", "verifier"]],
  ["A question.", []],
])("the starter rules label report %#", async (body, labels) => {
  expect(await labelsOf(await seedIssue(author, { body }))).toEqual(labels);
});

test("each effect shows on the timeline as the rule's, once", async () => {
  const [owner, watcher] = [await seedPerson("maintainer"), await seedPerson()];
  await addRule("pass:greedy family:RDNA3", "assign", owner.login);
  await addRule("frame:mitProlog", "notify", watcher.login);
  const number = await seedIssue(author, { body: crashLog({ target: "gfx1100" }) });
  await addComment(author, number, { body: "Any news?" });
  const { issue, timeline } = await pageOf(number);
  expect(issue.assignees).toEqual([owner.login]);
  expect(timeline.filter((entry) => "change" in entry)).toMatchObject([
    { byRule: true, actor: "Crashes", change: { type: "labeled", added: [{ name: "crash" }] } },
    { byRule: true, actor: `To ${owner.login}`, change: { type: "assigned", added: [owner.login] } },
    { byRule: true, change: { type: "notified", login: watcher.login } },
  ]);
  expect(await toldOf(watcher, number)).toEqual([`rule: The rule “To ${watcher.login}” matched this issue`]);
});

test("an issue comes to match through a comment, an edit, a file, a sighting or a duplicate", async () => {
  await addRule("gfx950", "label", "mi350");
  const body = crashLog({ target: "gfx950" });
  for (const change of [
    (number: number) => addComment(author, number, { body }),
    (number: number) => updateIssue(author, number, { body, title: "Better" }),
    (number: number) => seedFile(author, number, body),
    (number: number) => addSighting(author, number, { outcome: "fails", target: "gfx950" }),
    async (number: number) => updateIssue(author, await seedIssue(author, { body }), { duplicateOf: number }),
  ]) {
    const number = await seedIssue(author);
    expect(await labelsOf(number)).toEqual([]);
    await change(number);
    expect(await labelsOf(number)).toContain("mi350");
  }
});

test("a private file sets off no rule until it is published, and a confidential issue is routed", async () => {
  await addRule("gfx942 OR rocm:6.4 OR pass:greedy OR frame:emitPrologue", "label", "seen");
  const number = await seedIssue(author);
  const { id } = await seedFile(author, number, crashLog(), { private: true });
  await updateIssue(maintainer, number, { milestone: "7.2" });
  expect(await labelsOf(number)).toEqual([]);
  await updateAttachment(author, id, { private: false });
  expect(await labelsOf(number)).toEqual(["crash", "seen"]);
  expect(await labelsOf(await seedIssue(author, { body: crashLog(), confidential: true }))).toEqual(["crash", "seen"]);
});

test("no rule puts back what a person took off, even under a new name", async () => {
  const number = await seedIssue(maintainer, { body: crashLog(), labels: ["isel"], assignees: [maintainer.login] });
  expect(await labelsOf(number)).toEqual(["crash", "isel"]);
  await updateIssue(maintainer, number, { labels: [], assignees: [] });
  await db().label.update({ where: { key: "isel" }, data: { key: "selection", name: "selection" } });
  for (const label of ["crash", "selection", "fresh"]) await addRule("gfx942", "label", label);
  await addRule("gfx942", "assign", maintainer.login);
  await addComment(author, number, { body: "Any news?" });
  expect((await pageOf(number)).issue).toMatchObject({ labels: [{ name: "fresh" }], assignees: [] });
});

test("each rule sees what the ones before it did", async () => {
  const second = await seedPerson("maintainer");
  await addRule("label:regalloc no:assignee", "assign", maintainer.login);
  await addRule("label:regalloc no:assignee", "assign", second.login);
  await addRule("pass:greedy", "label", "regalloc");
  expect((await pageOf(await seedIssue(author, { body: crashLog() }))).issue.assignees).toEqual([maintainer.login]);
});

test("a rule that another process changed holds at once, and a faulty one stops no filing", async () => {
  const id = await addRule("alpha", "label", "greek");
  expect(await labelsOf(await seedIssue(author, { title: "alpha" }))).toEqual(["greek"]);
  await db().routingRule.update({ where: { id }, data: { query: "beta" } });
  expect(await labelsOf(await seedIssue(author, { title: "beta" }))).toEqual(["greek"]);
  expect(await labelsOf(await seedIssue(author, { title: "alpha" }))).toEqual([]);
  await db().routingRule.update({ where: { id }, data: { query: "kind:gone" } });
  expect(await labelsOf(await seedIssue(author, { body: crashLog() }))).toEqual(["crash"]);
  expect((await listRules(maintainer)).at(-1)?.problem).toContain("not one of the failure kinds");
});

test("a rule assigns no demoted maintainer, and says so", async () => {
  const demoted = await seedPerson("maintainer");
  await addRule("is:open", "assign", demoted.login);
  await db().user.update({ where: { id: demoted.id }, data: { role: "reporter" } });
  expect((await pageOf(await seedIssue(author))).issue.assignees).toEqual([]);
  expect((await listRules(maintainer)).at(-1)?.problem).toBe(`${demoted.login} is no longer a maintainer.`);
});

test("faulty rules are refused, and only maintainers reach any", async () => {
  await expect(addRule("taget:gfx942", "label", "x")).rejects.toThrow("Did you mean target:?");
  await expect(addRule("author:@me", "label", "x")).rejects.toThrow("has no @me");
  await expect(addRule("gfx942", "notify", "nobody")).rejects.toThrow('no user "nobody"');
  await expect(addRule("gfx942", "assign", author.login)).rejects.toThrow("only maintainers");
  for (const act of [() => listRules(author), () => saveRule(author, null, {}), () => deleteRule(author, 1)]) {
    await expect(act()).rejects.toMatchObject({ code: "forbidden" });
  }
});

test.each([false, true])("a rule sees a regression on a private tracker (confidential: %s)", async (confidential) => {
  await addRule("is:regression", "label", "regression");
  const body = (rocm: string) => crashLog({ message: `the ${confidential} bank of lanes is full again`, rocm });
  const fixed = await seedIssue(author, { body: body("6.4.1"), confidential });
  await updateIssue(maintainer, fixed, { stateReason: "fixed", fixedIn: { rocm: "7.0.1" } });
  // A confidential fix counts only for its own issue.
  const again = await seedIssue(author, { body: body("7.1.0") });
  expect((await labelsOf(again)).includes("regression")).toBe(!confidential);
  await addSighting(author, fixed, { outcome: "fails", rocmVersion: "7.1.0" });
  expect(await labelsOf(fixed)).toContain("regression");
});
