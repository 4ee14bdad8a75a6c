import { beforeAll, describe, expect, test } from "vitest";
import type { Actor } from "../accounts/actor";
import { deleteAttachment } from "../attachments/change-attachment";
import { addComment } from "../comments/add-comment";
import { deleteComment, editComment } from "../comments/change-comment";
import { findComments } from "../comments/get-comments";
import { db } from "../db/client";
import { NO_FACTS } from "../facts/fact-names";
import { reanalyzeSome } from "../facts/reanalyze";
import { deleteLabel, listLabels, saveLabel } from "../labels/labels";
import { LIMITS } from "../limits";
import { deleteMilestone, listMilestones, saveMilestone } from "../milestones/milestones";
import { crashLog } from "../testing/crash-log";
import { outcomeOf } from "../testing/outcome";
import { seedFile, seedIssue, seedPerson, useTestTracker } from "../testing/seed";
import { tablesHolding } from "../testing/tables-holding";
import { createIssue } from "./create-issue";
import { getIssuePage } from "./get-issue-page";
import { findIssues, getIssue } from "./get-issues";
import { listEdits } from "./history";
import { updateIssue } from "./update-issue";

useTestTracker();

let author: Actor;
let maintainer: Actor;

beforeAll(async () => {
  // The starter rules would add labels and events of their own.
  await db().routingRule.deleteMany();
  [author, maintainer] = [await seedPerson(), await seedPerson("maintainer", "mia")];
});

const read = (number: number) => getIssue(maintainer, number);
const factsOf = async (number: number) => (await read(number)).facts;
const edit = (number: number, patch: object) => updateIssue(maintainer, number, patch);
const found = async (query: string) =>
  (await findIssues(maintainer, query, { limit: 100 })).items.map(({ number }) => number);
const changesOf = async (number: number) =>
  (await getIssuePage(maintainer, number)).timeline.flatMap((entry) =>
    "change" in entry && !entry.byRule ? entry.change : [],
  );
const times = <Value>(count: number, act: (index: number) => Promise<Value>) =>
  Promise.all(Array.from({ length: count }, (_, index) => act(index)));

describe("filing", () => {
  test("keeps the text as given, less NUL, and reads its facts", async () => {
    const body = `\u001b[31m${crashLog().replaceAll("\n", "\r\n")}`;
    const number = await seedIssue(author, { title: " llc\n\u001b[1mfails ", body: `${body}\0` });
    expect(await read(number)).toMatchObject({
      title: "llc fails",
      body,
      state: "open",
      author: author.login,
      facts: { targets: ["gfx942"], rocmVersion: "6.4.1", pass: "Greedy Register Allocator", kind: "fatal-error" },
    });
  });

  test.each(["x", "xx"])("takes facts that are too long to keep whole, cut at any character (%#)", async (shift) => {
    const long = shift + "🧊".repeat(3000);
    for (const field of ["message", "pass", "kernel", "frame"]) {
      const body = crashLog({ [field]: long });
      expect(await read(await seedIssue(author, { body }))).toMatchObject({ body, facts: { kind: "fatal-error" } });
    }
  });

  test("measures the limit of a body in bytes", async () => {
    const body = "é".repeat(LIMITS.bodyBytes / 2);
    expect(await outcomeOf(() => seedIssue(author, { body }))).toBe("ok");
    expect(await outcomeOf(() => seedIssue(author, { body: `${body}.` }))).toBe("too-large");
  });

  test("concurrent writers get consecutive numbers, and a refused one uses none up", async () => {
    const last = await seedIssue(author);
    expect(await outcomeOf(() => seedIssue(author, { labels: ["crash"] }))).toBe("forbidden");
    const numbers = await times(15, (index) => seedIssue(author, { body: crashLog({ kernel: `kernel_${index}` }) }));
    expect(numbers.sort((a, b) => a - b)).toEqual(numbers.map((_, index) => last + 1 + index));
  });

  test("a submission sent again, even at once, files one issue", async () => {
    const { id } = await seedFile(author, null, "a log");
    const submit = () => seedIssue(author, { title: "Doubleclick", submissionKey: "k", attachments: [{ id }] });
    const numbers = [...(await times(4, submit)), await submit()];
    expect([...new Set(numbers)]).toEqual(await found("Doubleclick"));
    expect(new Set(numbers).size).toBe(1);
    expect(await seedIssue(maintainer, { submissionKey: "k" })).not.toBe(numbers[0]);
  });
});

describe("a patch", () => {
  const fixedIn = { rocm: "7.0.1", llvm: "21", commit: "abc1234" };

  test.each<[object, object, object]>([
    [{ title: "New" }, { title: "New", revision: 1 }, { type: "renamed", from: "Something broke", to: "New" }],
    [{ state: "closed" }, { stateReason: "fixed", closedAt: expect.any(Date) }, { type: "closed", reason: "fixed" }],
    [{ stateReason: "wont-fix" }, { state: "closed" }, { type: "closed", reason: "wont-fix" }],
    [{ duplicateOf: 1 }, { stateReason: "duplicate", duplicateOf: 1 }, { type: "closed", duplicateOf: 1 }],
    [{ fixedIn }, { fixedIn }, { type: "fixed-in", fixedIn }],
    [{ labels: ["CRASH", "crash"] }, { labels: ["crash"] }, { type: "labeled", added: [{ name: "crash" }] }],
    [{ assignees: ["Mia"] }, { assignees: ["mia"] }, { type: "assigned", added: ["mia"], removed: [] }],
    [{ milestone: "Spring" }, { milestone: "Spring" }, { type: "milestoned", name: "Spring" }],
    [{ confidential: true }, { confidential: true }, { type: "confidential", confidential: true }],
    [{ facts: { targets: "MI300X" } }, { facts: { targets: ["gfx942"] } }, { type: "corrected", to: "gfx942" }],
  ])("of %j is saved with one event, however often it is sent", async (patch, issue, change) => {
    const number = await seedIssue(author);
    await times(2, () => edit(number, patch));
    expect(await read(number)).toMatchObject(issue);
    expect(await changesOf(number)).toMatchObject([change]);
  });

  test("clears what another one set", async () => {
    const number = await seedIssue(author);
    await edit(number, { duplicateOf: 1, fixedIn, labels: ["crash"], assignees: ["mia"], milestone: "Spring" });
    const cleared = { state: "open", fixedIn: null, labels: [], assignees: [], milestone: null };
    await edit(number, cleared);
    expect(await read(number)).toMatchObject({ ...cleared, stateReason: null, duplicateOf: null, closedAt: null });
    expect((await changesOf(number)).slice(-5)).toMatchObject([
      { type: "labeled", removed: [{ name: "crash" }] },
      { type: "assigned", removed: ["mia"] },
      { type: "milestoned", name: null },
      { type: "reopened" },
      { type: "fixed-in", fixedIn: null },
    ]);
  });

  test("with add and remove keeps what others change meanwhile", async () => {
    const number = await seedIssue(maintainer, { labels: ["old"] });
    await times(3, (index) => edit(number, { labels: { add: [`new-${index}`], remove: ["OLD"] } }));
    expect((await read(number)).labels).toEqual(["new-0", "new-1", "new-2"]);
  });

  test.each([
    { assignees: ["nobody"] },
    { stateReason: "duplicate" },
    { duplicateOf: 99_999 },
    { stateReason: "fixed", duplicateOf: 1 },
    { state: "open", stateReason: "fixed" },
  ])("with the faulty part %j changes nothing", async (part) => {
    const number = await seedIssue(author);
    const before = await getIssuePage(maintainer, number);
    const patch = { title: "Halfdone", body: crashLog(), labels: ["halfdone"], ...part };
    expect(await outcomeOf(() => edit(number, patch))).toBe("invalid");
    expect(await getIssuePage(maintainer, number)).toEqual(before);
    expect(await tablesHolding("halfdon")).toEqual([]);
  });

  test("cannot make duplicates of each other, even at once", async () => {
    const [a, b] = [await seedIssue(author), await seedIssue(author)];
    expect(await outcomeOf(() => edit(a, { duplicateOf: a }))).toBe("invalid");
    const outcomes = await Promise.all([
      outcomeOf(() => edit(a, { duplicateOf: b })),
      outcomeOf(() => edit(b, { duplicateOf: a })),
    ]);
    expect(outcomes.sort()).toEqual(["conflict", "ok"]);
  });

  test("of the body is searchable at once and keeps the history", async () => {
    const number = await seedIssue(author, { body: "aardvark" });
    await edit(number, { body: "bumblebee" });
    expect([await found("aardvark"), await found("bumblebee")]).toEqual([[], [number]]);
    expect(await listEdits(author, number, null)).toMatchObject([
      { editor: "mia", hunks: [["-aardvark", "+bumblebee"]] },
    ]);
  });

  test("made on a stale copy is refused", async () => {
    const number = await seedIssue(author);
    const outcomes = await times(2, (index) => outcomeOf(() => edit(number, { body: `edit ${index}`, revision: 0 })));
    expect(outcomes.toSorted()).toEqual(["conflict", "ok"]);
    expect(await read(number)).toMatchObject({ body: `edit ${outcomes.indexOf("ok")}`, revision: 1 });
  });

  test("that sends back the facts as they were read corrects nothing", async () => {
    const number = await seedIssue(author, { body: crashLog({ message: "two  spaces\tand a tab" }) });
    await updateIssue(await seedPerson(), number, { facts: await factsOf(number) });
    expect(await changesOf(number)).toEqual([]);
  });
});

describe("comments", () => {
  test("one sent twice at once is posted once, and all are counted and paged in order", async () => {
    const number = await seedIssue(author);
    await times(3, () => addComment(author, number, { body: "first", submissionKey: "k" }));
    for (const body of ["second", "third"]) await addComment(author, number, { body });
    const first = await findComments(author, number, { limit: 2 });
    expect(first.items).toMatchObject([{ body: "first" }, { body: "second" }]);
    expect(await findComments(author, number, { limit: 2, cursor: first.next ?? "" })).toMatchObject({
      items: [{ body: "third" }],
      next: null,
    });
    expect((await read(number)).commentCount).toBe(3);
  });

  test("an edit keeps the history, and a stale one is refused", async () => {
    const number = await seedIssue(author);
    const { id } = await addComment(author, number, { body: "cormorant" });
    await editComment(author, number, id, { body: "dormouse", revision: 0 });
    expect(await outcomeOf(() => editComment(author, number, id, { body: "late", revision: 0 }))).toBe("conflict");
    expect([await found("cormorant"), await found("dormouse")]).toEqual([[], [number]]);
    expect(await listEdits(author, number, id)).toMatchObject([{ hunks: [["-cormorant", "+dormouse"]] }]);
  });

  test("a deleted one takes its history, files and facts along", async () => {
    const number = await seedIssue(author);
    const file = await seedFile(author, null, crashLog(), { name: "egret.log" });
    const { id } = await addComment(author, number, { body: "egret", attachments: [{ id: file.id }] });
    await editComment(author, number, id, { body: "an egret" });
    expect((await factsOf(number)).targets).toEqual(["gfx942"]);
    await deleteComment(maintainer, number, id);
    expect(await tablesHolding("egret")).toEqual([]);
    expect(await read(number)).toMatchObject({ commentCount: 0, facts: NO_FACTS });
    expect(await changesOf(number)).toEqual([{ type: "comment-deleted", author: author.login }]);
  });
});

describe("facts", () => {
  const report = "llc -mcpu=gfx90a kernel.ll\nLLVM ERROR: no lane left for the spill\n";
  const fromReport = { targets: ["gfx90a"], rocmVersion: null, pass: null };
  const filled = { targets: ["gfx90a"], rocmVersion: "6.4.1", pass: "Greedy Register Allocator" };

  test("from a comment fill the gaps, and never overwrite", async () => {
    const number = await seedIssue(author, { body: report });
    await addComment(author, number, { body: crashLog() });
    await addComment(author, number, { body: crashLog({ rocm: "5.7.0" }) });
    expect(await factsOf(number)).toMatchObject(filled);
  });

  test("from a file fill the gaps for as long as it is there", async () => {
    const number = await seedIssue(author, { body: report });
    const { id } = await seedFile(author, number, crashLog());
    expect(await factsOf(number)).toMatchObject(filled);
    await deleteAttachment(author, id);
    expect(await factsOf(number)).toMatchObject(fromReport);
  });

  test("of another failure fill nothing", async () => {
    const number = await seedIssue(author, { body: report });
    await addComment(author, number, { body: crashLog({ message: "something else entirely" }) });
    expect(await factsOf(number)).toMatchObject({ pass: null, message: "no lane left for the spill" });
  });

  test("that a person set or cleared outlive comments and edits, until they are reset", async () => {
    const number = await seedIssue(author, { body: report, facts: { rocmVersion: "ROCm 6.0", targets: [] } });
    await addComment(author, number, { body: crashLog() });
    await edit(number, { body: crashLog() });
    expect(await factsOf(number)).toMatchObject({ rocmVersion: "6.0", targets: [] });
    await edit(number, { resetFacts: ["targets"] });
    expect(await factsOf(number)).toMatchObject({ rocmVersion: "6.0", targets: ["gfx942"] });
  });

  test("are read again after an upgrade of the analyzer, and corrections stay", async () => {
    const facts = { tool: "my-llc" };
    const inReport = await seedIssue(author, { body: crashLog(), facts });
    const [inComment, inFile] = [await seedIssue(author, { facts }), await seedIssue(author, { facts })];
    await addComment(author, inComment, { body: crashLog() });
    await seedFile(author, inFile, crashLog());
    const numbers = [inFile, inComment, inReport];
    const before = await Promise.all(numbers.map(read));

    // What an older analyzer would have left.
    const where = { issueNumber: { in: numbers } };
    await db().report.updateMany({ where, data: { analyzerVersion: 0 } });
    await db().attachment.updateMany({ where, data: { analyzerVersion: 0 } });
    await db().$executeRaw`UPDATE reports SET analysis = analysis || '{"pass": "Misread"}' WHERE analyzer_version = 0`;
    await db().$executeRaw`UPDATE comments SET analysis = NULL WHERE issue_number = ${inComment}`;
    await db().$executeRaw`UPDATE attachments SET contents = contents || '{"files": []}' WHERE analyzer_version = 0`;
    await db().issue.updateMany({ where: { number: { in: numbers } }, data: { pass: "Misread", tool: null } });

    expect([await reanalyzeSome(), await reanalyzeSome()]).toEqual([4, 0]);
    expect(await Promise.all(numbers.map(read))).toEqual(before);
    expect(await found("tool:my-llc pass:greedy")).toEqual(numbers);
  });
});

describe("a secret", () => {
  const tail = "Zq7".repeat(12);
  const text = `export KEY=ghp_${tail}`;

  test.each<[string, (number: number) => Promise<{ masked: string[] }>]>([
    ["a title", () => createIssue(author, { title: text })],
    ["a report", () => createIssue(author, { title: "A log", body: crashLog({ message: text }) })],
    ["an edit", (number) => edit(number, { title: text, body: text })],
    ["a comment", (number) => addComment(author, number, { body: text })],
    [
      "an edit of a comment",
      async (number) =>
        editComment(author, number, (await addComment(author, number, { body: "x" })).id, { body: text }),
    ],
  ])("in %s reaches no table, and its author is told", async (_, write) => {
    expect((await write(await seedIssue(author))).masked).toEqual(["GitHub token"]);
    expect(await tablesHolding(tail)).toEqual([]);
  });

  test("in a corrected fact reaches no table", async () => {
    const number = await seedIssue(author, { facts: { message: text } });
    await edit(number, { facts: { tool: text } });
    expect(await factsOf(number)).toMatchObject({ message: "export KEY=[masked]", tool: "export KEY=[masked]" });
    expect(await tablesHolding(tail)).toEqual([]);
  });
});

describe("labels and milestones", () => {
  test("a label is renamed and deleted on its issues, and the timeline keeps its old name", async () => {
    const number = await seedIssue(maintainer, { labels: ["draft"] });
    const id = (await listLabels(author)).find(({ name }) => name === "draft")?.id ?? 0;
    const rename = (name: string) => saveLabel(maintainer, id, { name, color: "#112233", description: "" });
    expect(await outcomeOf(() => rename("Crash"))).toBe("conflict");
    await rename("Final");
    expect(await found("label:final")).toEqual([number]);
    await deleteLabel(maintainer, id);
    expect((await read(number)).labels).toEqual([]);
    expect(await changesOf(number)).toMatchObject([{ added: [{ name: "draft" }] }]);
  });

  test("a milestone counts its issues, and leaves them when it is deleted", async () => {
    const [open, closed] = await times(2, () => seedIssue(maintainer, { milestone: "Autumn" }));
    await edit(closed ?? 0, { state: "closed" });
    const milestone = (await listMilestones(author)).find(({ name }) => name === "Autumn");
    expect(milestone).toMatchObject({ open: 1, closed: 1 });
    expect(await outcomeOf(() => saveMilestone(maintainer, null, { name: "autumn", description: "" }))).toBe(
      "conflict",
    );
    await deleteMilestone(maintainer, milestone?.id ?? 0);
    expect((await read(open ?? 0)).milestone).toBeNull();
  });
});
