import { beforeAll, describe, expect, test } from "vitest";
import type { Actor } from "../accounts/actor";
import { deleteAttachment, updateAttachment } from "../attachments/change-attachment";
import { addComment } from "../comments/add-comment";
import { deleteComment, editComment } from "../comments/change-comment";
import { reportCrash } from "../crash-reports/report-crash";
import { db } from "../db/client";
import { getSignature } from "../duplicates/get-signature";
import { markNotDuplicate } from "../duplicates/not-duplicates";
import { suggestForIssue } from "../duplicates/suggestions";
import { reanalyzeSome } from "../facts/reanalyze";
import { getIssuePage } from "../issues/get-issue-page";
import { findIssues, getIssue } from "../issues/get-issues";
import { updateIssue } from "../issues/update-issue";
import { recheckRegressions } from "../regressions/recheck-regressions";
import { getRelease, listReleases } from "../releases/get-release";
import { crashLog } from "../testing/crash-log";
import { seedFile, seedIssue, seedPerson, useTestTracker } from "../testing/seed";
import { suggestForText } from "../testing/suggest-for-text";
import { addSighting, updateSighting } from "./change-sightings";
import { findSightings } from "./get-sightings";

useTestTracker();

let reporter: Actor;
let other: Actor;
let maintainer: Actor;
beforeAll(async () => {
  [reporter, other, maintainer] = [await seedPerson(), await seedPerson(), await seedPerson("maintainer")];
});

let bugs = 0;
/** A crash that no other test has. */
function newBug() {
  const name = `${"abcdefghijklmnopqrstuvwxyz"[bugs++]}`.repeat(4);
  const bug = {
    message: `Cannot select: intrinsic %llvm.amdgcn.${name}.swap`,
    pass: "AMDGPU DAG->DAG Pattern Instruction Selection",
  };
  return (details = {}) => crashLog({ ...bug, ...details });
}

const list = async (viewer, number) => (await findSightings(viewer, number, { limit: 100 })).items;
const seen = async (number, viewer = maintainer) =>
  (await list(viewer, number)).map((s) => `${s.outcome} ${s.target} ${s.rocmVersion}`);
const finds = async (query, number, viewer = maintainer) =>
  (await findIssues(viewer, query, { limit: 100 })).items.some((issue) => issue.number === number);
const changes = async (viewer, number) =>
  (await getIssuePage(viewer, number)).timeline.flatMap((entry) => entry.change ?? []);

describe("sightings", () => {
  test("a report gives its failure, and the release that worked on the same GPU", async () => {
    const number = await seedIssue(reporter, {
      body: `${crashLog({ target: "gfx90a", rocm: "6.2.0" })}\nIt compiles fine with ROCm 6.1.2.`,
    });
    expect(await seen(number)).toEqual(["fails gfx90a 6.2.0", "works gfx90a 6.1.2"]);
  });

  test("they follow a comment through its edit and deletion", async () => {
    const number = await seedIssue(reporter, { body: crashLog() });
    const { id } = await addComment(other, number, { body: "Same here on MI250X with ROCm 6.3.1." });
    expect(await finds("gfx90a rocm:6.3", number)).toBe(true);
    expect(await finds("gfx90a rocm:6.4", number)).toBe(false);
    await editComment(other, number, id, { body: "Works for me on MI250X with ROCm 6.3.1." });
    expect(await seen(number)).toEqual(["fails gfx942 6.4.1", "works gfx90a 6.3.1"]);
    expect(await finds("gfx90a", number)).toBe(false);
    await deleteComment(other, number, id);
    expect(await seen(number)).toEqual(["fails gfx942 6.4.1"]);
  });

  test("one person's GPU is not paired with another's version, but the reporter's own answer is", async () => {
    const number = await seedIssue(reporter, { title: "Wrong sum on gfx906" });
    await addComment(other, number, { body: "I can reproduce this with ROCm 5.4." });
    expect(await seen(number)).toEqual(["fails gfx906 null", "fails null 5.4"]);
    await addComment(reporter, number, { body: "I am on ROCm 5.3.2." });
    expect(await finds("gfx906 rocm:5.3", number)).toBe(true);
    expect(await finds("gfx906 rocm:5.4", number)).toBe(false);
  });

  test("a correction replaces what was misread", async () => {
    const number = await seedIssue(reporter, { body: crashLog() });
    await seedFile(reporter, number, crashLog());
    await updateIssue(maintainer, number, { facts: { targets: ["gfx950"] } });
    expect(await seen(number)).toEqual(["fails gfx950 6.4.1"]);
  });

  test("a dismissal takes one out of searches, and outlives an edit and a new analyzer", async () => {
    const number = await seedIssue(reporter, { body: crashLog() });
    const body = "Still crashes on gfx1100 with ROCm 6.2.4.";
    const comment = await addComment(other, number, { body });
    const { id } = (await list(maintainer, number)).at(-1);
    await expect(updateSighting(reporter, number, id, { dismissed: true })).rejects.toMatchObject({
      code: "forbidden",
    });
    await updateSighting(maintainer, number, id, { dismissed: true });
    await editComment(other, number, comment.id, { body: `${body} Thanks.` });
    await db().report.updateMany({ where: { issueNumber: number }, data: { analyzerVersion: 0 } });
    await reanalyzeSome();
    expect(await seen(number)).toEqual(["fails gfx942 6.4.1"]);
    expect(await finds("gfx1100", number)).toBe(false);
    await updateSighting(other, number, id, { dismissed: false });
    expect(await finds("gfx1100", number)).toBe(true);
  });

  test("one entered by hand takes a product's name, and counts once", async () => {
    const number = await seedIssue(reporter);
    for (let click = 0; click < 2; click++)
      await addSighting(other, number, { outcome: "works", target: "RX 7900 XTX", rocmVersion: "7.0.1" });
    expect(await seen(number)).toEqual(["works gfx1100 7.0.1"]);
    expect(await changes(other, number)).toHaveLength(1);
    await expect(addSighting(other, number, { outcome: "fails" })).rejects.toThrow("Name the GPU or the version");
    await expect(addSighting(null, number, { outcome: "fails", target: "gfx942" })).rejects.toMatchObject({
      code: "unauthenticated",
    });
  });

  test("one from a private file is as private as the file", async () => {
    const number = await seedIssue(reporter);
    const file = await seedFile(reporter, number, crashLog({ target: "gfx1250", rocm: "10.2.0" }), { private: true });
    for (const [viewer, sees] of [
      [reporter, true],
      [maintainer, true],
      [other, false],
    ]) {
      expect(await seen(number, viewer)).toEqual(sees ? ["fails gfx1250 10.2.0"] : []);
      expect(await finds("gfx1250", number, viewer)).toBe(sees);
      expect((await listReleases(viewer)).some(({ version }) => version === "10.2.0")).toBe(sees);
    }
    await updateAttachment(reporter, file.id, { private: false });
    expect(await finds("gfx1250", number, other)).toBe(true);
    await deleteAttachment(reporter, file.id);
    expect(await seen(number)).toEqual([]);
  });

  test("a report added to a known issue brings its files and its corrected set-up", async () => {
    const number = await seedIssue(reporter, { body: crashLog() });
    const { id } = await seedFile(other, null, "define void @k() { ret void }", { name: "k.ll" });
    await addComment(other, number, {
      body: crashLog({ target: "gfx90a", rocm: "6.3.0" }),
      attachments: [{ id }],
      report: { facts: { targets: ["gfx908"] } },
    });
    expect(await seen(number)).toEqual(["fails gfx942 6.4.1", "fails gfx908 6.3.0"]);
    expect(await finds("has:reproducer", number)).toBe(true);
  });

  test.each([
    ["made private", (id) => updateAttachment(other, id, { private: true })],
    ["deleted", (id) => deleteAttachment(other, id)],
  ])("an added report keeps nothing of a file that is %s", async (_, withdraw) => {
    const stranger = await seedPerson();
    const number = await seedIssue(reporter, { body: crashLog() });
    const { id } = await seedFile(other, null, crashLog({ target: "gfx1201", rocm: "7.1.0" }));
    await addComment(other, number, { body: "See the log.", attachments: [{ id }], report: {} });
    expect(await finds("gfx1201", number, stranger)).toBe(true);
    await withdraw(id);
    expect(await finds("gfx1201", number, stranger)).toBe(false);
  });

  test("a dismissal holds when its file is published", async () => {
    const number = await seedIssue(reporter, { body: crashLog() });
    const file = await seedFile(other, number, crashLog({ target: "gfx1201" }), { private: true });
    const { id } = (await list(other, number)).find(({ source }) => source === "file");
    await updateSighting(other, number, id, { dismissed: true });
    await updateAttachment(other, file.id, { private: false });
    expect(await seen(number)).toEqual(["fails gfx942 6.4.1"]);
  });
});

describe("another failure than the issue's", () => {
  const ELSEWHERE = { target: "gfx1100", rocm: "7.0.1" };
  const otherCrash = crashLog({ ...ELSEWHERE, message: "out of registers", frame: "llvm::RAGreedy::selectOrSplit" });
  const missingHeader = [
    "```",
    "$ /opt/rocm-7.0.1/bin/hipcc --offload-arch=gfx1100 wave.hip",
    "wave.hip:1:10: fatal error: 'wave.h' file not found",
    "```",
  ].join("\n");
  const bug = newBug();

  async function fixedIssue() {
    const number = await seedIssue(reporter, { body: bug() });
    await updateIssue(maintainer, number, { stateReason: "fixed", fixedIn: { rocm: "7.0.0" } });
    return number;
  }

  test.each([
    ["another crash", `That one is gone, but here is what I get now:\n${otherCrash}`, false],
    ["a failed attempt to reproduce", `I tried your file.\n${missingHeader}`, false],
    ["another crash, called different", `Still no luck, with a different error:\n${otherCrash}`, false],
    ["another crash, called the same", `Same here:\n${otherCrash}`, true],
    ["the issue's crash", bug(ELSEWHERE), true],
    ["other words from the same pass", bug({ ...ELSEWHERE, message: "odd lane count" }), true],
    ["both crashes", `${otherCrash}\n${bug(ELSEWHERE)}`, true],
  ])("a comment with %s", async (_, body, counts) => {
    const [posted, edited] = [await fixedIssue(), await fixedIssue()];
    await addComment(reporter, posted, { body });
    await editComment(other, edited, (await addComment(other, edited, { body: "A moment." })).id, { body });
    for (const number of [posted, edited]) {
      expect(await seen(number)).toEqual(["fails gfx942 6.4.1", ...(counts ? ["fails gfx1100 7.0.1"] : [])]);
      expect(await finds("is:regression", number)).toBe(counts);
    }
  });

  test("someone else's log does not count, and the reporter's does", async () => {
    const number = await seedIssue(reporter, { body: bug() });
    await seedFile(other, number, otherCrash);
    expect(await finds("gfx1100", number)).toBe(false);
    await seedFile(reporter, number, otherCrash);
    expect(await finds("gfx1100", number)).toBe(true);
  });

  test("an earlier comment with that failure does not make it the issue's", async () => {
    const number = await seedIssue(reporter, { body: bug() });
    for (const author of [reporter, other]) await addComment(author, number, { body: otherCrash });
    expect(await seen(number)).toEqual(["fails gfx942 6.4.1"]);
  });

  test("it gives no facts, no set-up and no signature", async () => {
    const number = await seedIssue(reporter, { body: "```\nSegmentation fault (core dumped)\n```" });
    await addComment(other, number, { body: missingHeader });
    expect(await seen(number)).toEqual([]);
    expect((await getIssuePage(other, number)).facts.facts).toMatchObject({ targets: [], rocmVersion: null });

    const [own, stray] = [newBug(), crashLog({ message: "Cannot select: intrinsic %llvm.amdgcn.stray" })];
    const crashing = await seedIssue(reporter, { body: own() });
    await addComment(other, crashing, { body: stray });
    expect(await reportCrash(other, { title: "From CI", body: stray })).toMatchObject({ isNew: true });
  });

  test("the reporter's first dump is the issue's, whatever others pasted before it", async () => {
    const number = await seedIssue(reporter, { body: "It stops." });
    await addComment(other, number, { body: missingHeader });
    await addComment(reporter, number, { body: bug() });
    expect(new Set(await seen(number))).toEqual(new Set(["fails gfx942 6.4.1"]));
    expect((await getIssuePage(other, number)).facts.facts.kind).toBe("fatal-error");
  });

  test("the verdict follows an edit of the comment or of the report", async () => {
    const number = await seedIssue(reporter, { body: bug() });
    const { id } = await addComment(other, number, { body: otherCrash });
    await editComment(other, number, id, { body: `Same here:\n${otherCrash}` });
    expect(await finds("gfx1100", number)).toBe(true);
    await editComment(other, number, id, { body: otherCrash });
    expect(await finds("gfx1100", number)).toBe(false);
    await updateIssue(reporter, number, { body: crashLog({ message: "out of registers" }) });
    expect(await finds("gfx1100", number)).toBe(true);
  });

  test("a report that was added to the issue counts, also when it is read again", async () => {
    const number = await seedIssue(reporter, { body: bug() });
    const { id } = await addComment(other, number, { body: otherCrash, report: {} });
    await editComment(other, number, id, { body: `From last night:\n${otherCrash}` });
    expect(await finds("gfx1100", number)).toBe(true);
  });

  test("a missing header says nothing of a wrong result, whoever pastes it", async () => {
    const number = await seedIssue(reporter, {
      title: "Wrong results from a kernel",
      body: "This is on gfx90a with ROCm 6.2.0.",
    });
    await seedFile(other, number, missingHeader);
    for (const author of [other, reporter]) await addComment(author, number, { body: missingHeader });
    expect(await seen(number)).toEqual(["fails gfx90a 6.2.0"]);
    expect(await getIssuePage(other, number)).toMatchObject({ signatures: [], facts: { facts: { kind: null } } });
  });

  test("a log that the reporter sends with a comment is judged too", async () => {
    const number = await fixedIssue();
    const { id } = await seedFile(reporter, null, otherCrash);
    await addComment(reporter, number, { body: "It stops elsewhere now.", attachments: [{ id }] });
    expect(await seen(number)).toEqual(["fails gfx942 6.4.1"]);
  });

  test("dismissing a paste that counted takes back its signature, and restoring returns it", async () => {
    const number = await seedIssue(reporter, { body: bug() });
    await addComment(other, number, { body: bug({ ...ELSEWHERE, message: "unsupported libcall legalization" }) });
    await seedFile(other, number, bug({ ...ELSEWHERE, message: "Cannot select: intrinsic %llvm.amdgcn.logged" }));
    const pasted = (await list(other, number)).slice(1);
    const held = async () => {
      const { facts, signatures } = await getIssuePage(other, number);
      return [facts.crashes.length, signatures.length];
    };
    for (const [dismissed, count] of [
      [true, 1],
      [false, 3],
    ]) {
      for (const { id } of pasted) await updateSighting(maintainer, number, id, { dismissed });
      expect(await held()).toEqual([count, count]);
    }
  });

  test("an added report's log counts", async () => {
    const number = await seedIssue(reporter, { body: bug() });
    const { id } = await seedFile(other, null, otherCrash);
    await addComment(other, number, { body: "See the log.", attachments: [{ id }], report: {} });
    expect((await list(other, number)).filter(({ source }) => source === "file")).toHaveLength(1);
  });

  test("an added report takes its set-up from its log, whatever its text pastes", async () => {
    const number = await seedIssue(reporter, { body: bug() });
    const { id } = await seedFile(other, null, missingHeader);
    const body = "```\nSegmentation fault (core dumped)\n```";
    await addComment(other, number, { body, attachments: [{ id }], report: { facts: { optLevel: "O0" } } });
    expect((await list(other, number)).filter(({ source }) => source === "entered")).toMatchObject([
      { target: "gfx1100", rocmVersion: "7.0.1", optLevel: "O0" },
    ]);
  });

  test("a person's dismissal outlives a change of verdict and back", async () => {
    const number = await seedIssue(reporter, { body: bug() });
    const { id } = await addComment(other, number, { body: bug(ELSEWHERE) });
    await updateSighting(maintainer, number, (await list(other, number)).at(-1).id, { dismissed: true });
    for (const body of [otherCrash, bug(ELSEWHERE)]) await editComment(other, number, id, { body });
    expect(await finds("gfx1100", number)).toBe(false);
  });

  test("it can be restored, and then outlives an edit", async () => {
    const number = await seedIssue(reporter, { body: bug() });
    const { id } = await addComment(other, number, { body: otherCrash });
    const [sighting] = (await findSightings(other, number, { limit: 10, dismissed: true })).items;
    await updateSighting(other, number, sighting.id, { dismissed: false });
    await editComment(other, number, id, { body: `From last night's build:\n${otherCrash}` });
    expect(await finds("gfx1100", number)).toBe(true);
  });
});

describe("closing as a duplicate", () => {
  test("it carries sightings and signatures along a chain, and reopening takes them back", async () => {
    const [log, otherLog] = [newBug(), newBug()];
    const root = await seedIssue(reporter, { title: "Shuffle breaks on gfx908" });
    const middle = await seedIssue(reporter, { body: otherLog({ target: "gfx90a" }) });
    const leaf = await seedIssue(other, { body: log({ target: "gfx1030" }) });
    const [{ id: signature }] = (await getIssuePage(other, leaf)).signatures;
    await updateIssue(maintainer, leaf, { duplicateOf: middle });
    await updateIssue(maintainer, middle, { duplicateOf: root });
    await addComment(other, leaf, { body: "Also fails on gfx1031 with ROCm 6.4.2." });

    expect(await seen(root)).toEqual([
      "fails gfx908 null",
      "fails gfx90a 6.4.1",
      "fails gfx1030 6.4.1",
      "fails gfx1031 6.4.2",
    ]);
    expect((await list(other, root)).map(({ issue }) => issue)).toEqual([root, middle, leaf, leaf]);
    expect(await finds(`signature:${signature}`, root)).toBe(true);
    expect((await suggestForText(other, log()))[0]).toMatchObject({ number: root, match: "same-crash" });
    expect((await getIssuePage(other, root)).duplicates.map(({ number }) => number)).toEqual([middle]);
    expect(await getSignature(other, signature)).toMatchObject({ isSpecific: true, rocmVersions: ["6.4.1", "6.4.2"] });
    await expect(updateIssue(maintainer, root, { duplicateOf: leaf })).rejects.toMatchObject({ code: "conflict" });

    await updateIssue(maintainer, leaf, { state: "open" });
    expect(await seen(root)).toEqual(["fails gfx908 null", "fails gfx90a 6.4.1"]);
    expect(await finds(`signature:${signature}`, root)).toBe(false);
    expect((await suggestForText(other, log()))[0]).toMatchObject({ number: leaf });
    await updateIssue(maintainer, middle, { duplicateOf: null });
    expect(await getIssue(other, middle)).toMatchObject({ state: "open", stateReason: null, duplicateOf: null });
    expect(await seen(root)).toEqual(["fails gfx908 null"]);
  });

  test("nothing confidential or private crosses, also when it is hidden afterwards", async () => {
    const log = newBug();
    const original = await seedIssue(other, { title: "Shuffle breaks on gfx908" });
    const duplicate = await seedIssue(reporter, { body: log({ target: "gfx1151" }) });
    const [{ id: signature }] = (await getIssuePage(reporter, duplicate)).signatures;
    await seedFile(reporter, duplicate, log({ target: "gfx1152" }), { private: true });
    await updateIssue(maintainer, duplicate, { duplicateOf: original });
    expect(await seen(original)).toEqual(["fails gfx908 null", "fails gfx1151 6.4.1"]);

    await updateIssue(maintainer, duplicate, { confidential: true });
    expect(await seen(original)).toEqual(["fails gfx908 null"]);
    expect(await getIssuePage(other, original)).toMatchObject({ duplicates: [], signatures: [] });
    expect(await finds(`signature:${signature}`, original, other)).toBe(false);
    expect((await suggestForText(other, log())).filter(({ match }) => match === "same-crash")).toEqual([]);
    await expect(getSignature(other, signature)).rejects.toMatchObject({ code: "not-found" });
  });

  test("dismissing the original's copy dismisses the duplicate's own", async () => {
    const original = await seedIssue(reporter);
    const duplicate = await seedIssue(reporter, { body: crashLog() });
    await updateIssue(maintainer, duplicate, { duplicateOf: original });
    await updateSighting(maintainer, original, (await list(maintainer, original))[0].id, { dismissed: true });
    expect([await seen(original), await seen(duplicate)]).toEqual([[], []]);
  });

  test('"not a duplicate" is remembered from both sides', async () => {
    const log = newBug();
    const [first, second] = [await seedIssue(reporter, { body: log() }), await seedIssue(reporter, { body: log() })];
    const suggested = async (number) => (await suggestForIssue(other, number)).map((suggestion) => suggestion.number);
    expect(await suggested(second)).toContain(first);
    await expect(markNotDuplicate(other, second, first)).rejects.toMatchObject({ code: "forbidden" });
    await markNotDuplicate(maintainer, second, first);
    expect(await suggested(second)).not.toContain(first);
    expect(await suggested(first)).not.toContain(second);
  });
});

describe("fixes and regressions", () => {
  async function fixedBug(rocm, fields = {}) {
    const log = newBug();
    const fixed = await seedIssue(reporter, { body: log({ rocm: "7.0.0" }), ...fields });
    await updateIssue(maintainer, fixed, { stateReason: "fixed", fixedIn: rocm && { rocm } });
    return { log, fixed };
  }
  const regressionOf = async (number, viewer = maintainer) => (await getIssue(viewer, number)).regressionOf;

  test("an older version is told where to move, and only a version with the fix is a regression", async () => {
    const { log, fixed } = await fixedBug("7.1.0");
    expect((await suggestForText(other, log({ rocm: "6.4.1" })))[0].fix).toMatchObject({
      type: "lacks-fix",
      moveTo: "ROCm 7.1.0",
    });
    for (const body of [log({ rocm: "7.0.2" }), log({ rocm: "7.9.0" }), log().replace("rocm-6.4.1", "compiler")]) {
      expect(await regressionOf(await seedIssue(other, { body }))).toBeNull();
    }
    const again = await seedIssue(other, { body: log({ rocm: "7.1.0", target: "gfx90a", kernel: "other_kernel" }) });
    expect(await regressionOf(again)).toBe(fixed);
    expect(await finds("is:regression", again)).toBe(true);
    expect((await changes(other, fixed)).filter(({ type }) => type === "regression")).toEqual([
      { type: "regression", issue: again, version: "ROCm 7.1.0" },
    ]);
    await markNotDuplicate(maintainer, again, fixed);
    expect(await regressionOf(again)).toBeNull();
  });

  test("a fix that is named later marks what was filed before", async () => {
    const { log, fixed } = await fixedBug(null);
    const again = await seedIssue(other, { body: log({ rocm: "7.2.0" }) });
    await updateIssue(maintainer, fixed, { fixedIn: { rocm: "7.0.1" } });
    await recheckRegressions(fixed);
    expect(await regressionOf(again)).toBe(fixed);
  });

  test("a crash that has been fixed a second time is no regression before that", async () => {
    const { log } = await fixedBug("7.0.1");
    const second = await seedIssue(other, { body: log({ rocm: "7.1.0" }) });
    await updateIssue(maintainer, second, { stateReason: "fixed", fixedIn: { rocm: "7.2.0" } });
    expect(await regressionOf(await seedIssue(other, { body: log({ rocm: "7.1.1" }) }))).toBeNull();
    expect(await regressionOf(await seedIssue(other, { body: log({ rocm: "7.2.1" }) }))).toBe(second);
  });

  test("a failure reported on the fixed issue itself marks it, until that is dismissed", async () => {
    const { fixed } = await fixedBug("7.0.1");
    await addComment(other, fixed, { body: "Still crashes with ROCm 7.0.2 on gfx942." });
    expect(await regressionOf(fixed)).toBe(fixed);
    await updateSighting(maintainer, fixed, (await list(maintainer, fixed)).at(-1).id, { dismissed: true });
    expect(await regressionOf(fixed)).toBeNull();
  });

  test("neither side of a regression betrays a confidential issue", async () => {
    const hidden = await fixedBug("7.0.1", { confidential: true });
    expect(await regressionOf(await seedIssue(other, { body: hidden.log({ rocm: "7.1.0" }) }))).toBeNull();

    const { log, fixed } = await fixedBug("7.0.1");
    await seedIssue(other, { body: log({ rocm: "7.1.0" }), confidential: true });
    expect((await changes(maintainer, fixed)).map(({ type }) => type)).toContain("regression");
    expect((await changes(reporter, fixed)).map(({ type }) => type)).not.toContain("regression");
  });

  test("a release lists what is broken in it and what it fixed, by target", async () => {
    const log = newBug();
    const fixed = await seedIssue(reporter, { body: log({ rocm: "4.5.0", target: "gfx900" }) });
    const duplicate = await seedIssue(reporter, { body: log({ rocm: "4.5.0", target: "gfx906" }) });
    await seedIssue(reporter, { body: log({ rocm: "4.5.0", target: "gfx803" }), confidential: true });
    await updateIssue(maintainer, duplicate, { duplicateOf: fixed });
    await updateIssue(maintainer, fixed, { stateReason: "fixed", fixedIn: { rocm: "4.5.2" } });
    const numbers = (groups) => groups.map(({ target, issues }) => [target, ...issues.map(({ number }) => number)]);
    const both = [
      ["gfx900", fixed],
      ["gfx906", fixed],
    ];
    expect(numbers((await getRelease(other, "4.5.0")).broken)).toEqual(both);
    expect(numbers((await getRelease(other, "4.5.2")).fixed)).toEqual(both);
    expect((await getRelease(other, "4.5.2")).broken).toEqual([]);
  });
});
