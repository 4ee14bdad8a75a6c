import { parse } from "csv-parse/sync";
import { beforeAll, describe, expect, test } from "vitest";
import type { Actor } from "../accounts/actor";
import { updatePerson } from "../accounts/people";
import { deleteAttachment, updateAttachment } from "../attachments/change-attachment";
import { addComment } from "../comments/add-comment";
import { deleteComment, editComment } from "../comments/change-comment";
import { findComments } from "../comments/get-comments";
import { getIssueList } from "../issues/get-issue-list";
import { getIssuePage } from "../issues/get-issue-page";
import { findIssues, getIssue } from "../issues/get-issues";
import { listEdits } from "../issues/history";
import { updateIssue } from "../issues/update-issue";
import { queue } from "../jobs/queue";
import { deleteEvent } from "../moderation/delete-event";
import { deleteIssue } from "../moderation/delete-issue";
import { deleteRevision } from "../moderation/delete-revision";
import { setCommentHidden } from "../moderation/hide-comment";
import { addTerm } from "../search/edit-query";
import { exportIssues } from "../search/export-issues";
import { FACET_NAMES } from "../search/facet-names";
import { findFacets } from "../search/facets";
import { explainNoMatch, findKnownValues } from "../search/known-values";
import { addSighting } from "../sightings/change-sightings";
import { crashLog } from "../testing/crash-log";
import { outcomeOf } from "../testing/outcome";
import { seedFile, seedIssue, seedPerson, useTestTracker } from "../testing/seed";
import { tablesHolding } from "../testing/tables-holding";
import { bulkEdit, continueBulkEdit } from "./bulk-edit";
import { askReporter, getTriageInbox } from "./triage-inbox";

useTestTracker();

let reporter: Actor;
let other: Actor;
let maintainer: Actor;
beforeAll(async () => {
  [reporter, other, maintainer] = [await seedPerson(), await seedPerson(), await seedPerson("maintainer")];
});

const found = async (query, viewer = maintainer) =>
  (await findIssues(viewer, query, { limit: 100 })).items.map(({ number }) => number);
const changes = async (number, viewer = maintainer) =>
  (await getIssuePage(viewer, number)).timeline.flatMap((entry) => entry.change ?? []);

describe("finding", () => {
  test("each facet's count is what its term then finds, for each reader", async () => {
    const first = await seedIssue(reporter, {
      title: "facetcase",
      body: crashLog({ target: "gfx942", rocm: "6.2.1" }),
    });
    await addSighting(other, first, { outcome: "fails", target: "gfx1100", rocmVersion: "7.0.0" });
    await addSighting(other, first, { outcome: "fails", target: "gfx1101", rocmVersion: "7.0.1" });
    await updateIssue(maintainer, first, { assignees: [maintainer.login], milestone: "Next one" });
    await seedIssue(other, {
      title: "facetcase",
      body: crashLog({ target: "gfx1100", rocm: "6.2.4", pass: "SI Fold Operands" }),
    });
    await seedIssue(reporter, { title: "facetcase", body: crashLog({ target: "gfx950" }), confidential: true });

    for (const viewer of [maintainer, other]) {
      for (const query of ["facetcase", "facetcase rocm:6.2", "facetcase family:RDNA3"]) {
        const { values } = await findFacets(viewer, query, FACET_NAMES);
        for (const name of FACET_NAMES) {
          expect(values[name], name).not.toEqual([]);
          for (const { value, count } of values[name]) {
            expect(await found(addTerm(query, name, value), viewer), `${query} ${name}:${value}`).toHaveLength(count);
          }
        }
      }
    }
    const targets = async (viewer) => (await findKnownValues(viewer, "target")).map(({ value }) => value);
    expect(await targets(maintainer)).toContain("gfx950");
    expect(await targets(other)).not.toContain("gfx950");
  });

  test("it sorts by relevance and by sightings", async () => {
    const inTitle = await seedIssue(reporter, { title: "Quokka is miscompiled" });
    const inComment = await seedIssue(reporter);
    await addComment(other, inComment, { body: "It happens in quokka too, on gfx90a and gfx908 with ROCm 6.1." });
    const inBody = await seedIssue(reporter, { body: `The quokka kernel fails.\n${crashLog()}` });
    expect(await found("quokka sort:relevance")).toEqual([inTitle, inBody, inComment]);
    await addSighting(other, inComment, { outcome: "fails", target: "gfx90a, gfx908, gfx906" });
    expect(await found("quokka sort:sightings")).toEqual([inComment, inBody, inTitle]);
    expect(await found(`#${inBody}`)).toEqual([inBody]);
  });

  test("a hit comes with its excerpt, from a comment or the end of a long report", async () => {
    const long = await seedIssue(reporter, { body: `${"Nothing here. ".repeat(5000)}then <b>Wombats</b> spill` });
    const commented = await seedIssue(reporter, { title: "A wombat" });
    const { id } = await addComment(other, commented, { body: "See _Z9my_wombatPf." });
    const hits = Object.fromEntries(
      (await getIssueList(other, "wombat")).items.map((issue) => [issue.number, issue.hits]),
    );
    expect(hits[long].excerpt.parts).toEqual([expect.stringMatching(/^….*then <b>$/), "Wombats", "</b> spill"]);
    expect(hits[commented]).toEqual({
      title: ["A ", "wombat", ""],
      excerpt: { commentId: id, parts: ["See _Z9my_", "wombat", "Pf."] },
    });
  });

  test("a pasted dump finds its crash, with or without its line breaks", async () => {
    const message = "Cannot select: intrinsic %llvm.amdgcn.pasted.dump";
    const number = await seedIssue(reporter, { body: crashLog({ message }) });
    const pasted = crashLog({ message, target: "gfx90a", kernel: "another" });
    expect(await found(pasted)).toEqual([number]);
    expect(await found(pasted.replaceAll("\n", " "))).toEqual([number]);
  });

  test("a name that no issue has is pointed out", async () => {
    expect(await explainNoMatch(other, "is:open label:confrimed")).toMatchObject({
      span: { start: 14, end: 23 },
      replacement: "confirmed",
    });
    expect(await explainNoMatch(other, "pass:gredy")).toMatchObject({ replacement: "greedy" });
    expect(await explainNoMatch(other, "label:hang pass:greedy")).toBeNull();
  });

  test("a download holds every visible match, and its cells stay text", async () => {
    const titles = ['=HYPERLINK("x")', "6.10", 'Größe, "quoted"'];
    for (const title of titles)
      await seedIssue(reporter, { title, body: `exportcase\n${crashLog({ rocm: "7.10.0" })}` });
    await seedIssue(reporter, { body: "exportcase", confidential: true });
    async function download(format) {
      let text = "";
      for await (const piece of await exportIssues(other, { q: "exportcase sort:created-asc", format })) text += piece;
      return text;
    }
    const rows = parse(await download("csv"), { bom: true, columns: true });
    expect(rows.map(({ title }) => title)).toEqual([`'=HYPERLINK("x")`, "'6.10", 'Größe, "quoted"']);
    expect(rows[0].rocm).toBe("ROCm 7.10.0");
    expect(JSON.parse(await download("json")).map(({ title }) => title)).toEqual(titles);
  });
});

describe("the inbox", () => {
  test("an issue leaves it when asked about, and returns when its reporter answers", async () => {
    const number = await seedIssue(reporter, { title: "inboxcase on gfx90a" });
    const next = await seedIssue(reporter, { title: "inboxcase again" });
    const current = async (from) => (await getTriageInbox(maintainer, "inboxcase", from)).current;
    const { page, question } = await current(0);
    expect(page.issue.number).toBe(number);
    expect(question).toContain("Which version");
    expect(question).not.toContain("Which GPU");

    const ask = () => askReporter(maintainer, number, { body: question, submissionKey: "once" });
    await ask();
    await addComment(other, number, { body: "Any news?" });
    expect((await current(number)).page.issue.number).toBe(next);
    await addComment(reporter, number, { body: "It is ROCm 6.3.1." });
    await ask();
    await updateIssue(maintainer, next, { labels: { add: ["confirmed"] } });
    expect((await current(next)).page.issue.number).toBe(number);
    await updateIssue(maintainer, number, { stateReason: "invalid" });
    expect(await current(0)).toBeNull();
    expect(await outcomeOf(() => getTriageInbox(reporter, "", 0))).toBe("forbidden");
  });
});

describe("bulk edits", () => {
  test("each issue gets its event, and a closed one keeps its reason", async () => {
    const [open, closed] = [
      await seedIssue(reporter, { title: "bulkcase" }),
      await seedIssue(reporter, { title: "bulkcase" }),
    ];
    await updateIssue(maintainer, closed, { stateReason: "fixed" });
    const edit = {
      issues: { query: "bulkcase" },
      patch: { labels: { add: ["hang"] }, state: "closed", stateReason: "wont-fix" },
    };
    expect(await outcomeOf(() => bulkEdit(reporter, edit))).toBe("forbidden");
    expect(
      await outcomeOf(() => bulkEdit(maintainer, { ...edit, patch: { ...edit.patch, assignees: ["nobody"] } })),
    ).toBe("not-found");
    expect(await changes(open)).toEqual([]);
    expect(await bulkEdit(maintainer, edit)).toEqual({ done: 2, queued: 0 });
    expect((await changes(open)).map(({ type }) => type)).toEqual(["labeled", "closed"]);
    expect(await getIssue(other, closed)).toMatchObject({ stateReason: "fixed", labels: ["hang"] });
  });

  test("what does not fit in the request is queued, and stops with the right to do it", async () => {
    const [editor, admin] = [await seedPerson("maintainer"), await seedPerson("admin")];
    const number = await seedIssue(reporter);
    const missing = Array.from({ length: 200 }, (_, index) => 1_000_000 + index);
    expect(await bulkEdit(editor, { issues: [...missing, number], patch: { milestone: "Later" } })).toMatchObject({
      queued: 1,
    });
    const [{ data }] = await queue().fetch("bulk-edit");
    await updatePerson(admin, editor.id, { role: "reporter" });
    await continueBulkEdit(data);
    expect((await getIssue(other, number)).milestone).toBeNull();
    await updatePerson(admin, editor.id, { role: "maintainer" });
    await continueBulkEdit(data);
    expect((await getIssue(other, number)).milestone).toBe("Later");
  });
});

describe("references", () => {
  test("a mention is noted once, never from a stack, and only for those who may see its source", async () => {
    const target = await seedIssue(reporter);
    const source = await seedIssue(other, { body: `Like #${target}.` });
    await addComment(other, source, { body: `Again: http://localhost:3000/issues/${target}` });
    await seedIssue(other, { body: `#${target} 0x000055d0c1a02000 main (llc+0x1a02000)\n\n\`#${target}\`` });
    const secret = await seedIssue(other, { body: `See #${target}`, confidential: true });
    expect((await changes(target)).map(({ issue }) => issue)).toEqual([source, secret]);
    expect((await changes(target, reporter)).map(({ issue }) => issue)).toEqual([source]);
  });

  test("a mention goes with the last shown post that makes it, and comes back with it", async () => {
    const [target, source] = [await seedIssue(reporter), await seedIssue(other)];
    const mentions = async () => (await changes(target)).map(({ issue }) => issue);
    const edited = await addComment(other, source, { body: `Like #${target}.` });
    const hidden = await addComment(other, source, { body: `Much like #${target}.` });
    await setCommentHidden(maintainer, source, hidden.id, true);
    expect(await mentions()).toEqual([source]);
    await editComment(other, source, edited.id, { body: "Or not." });
    await deleteComment(other, source, edited.id);
    expect(await mentions()).toEqual([]);
    await setCommentHidden(maintainer, source, hidden.id, false);
    expect(await mentions()).toEqual([source]);
  });

  test("links lead to the web only", async () => {
    const number = await seedIssue(reporter, {
      body: "Upstream: llvm/llvm-project#123, fixed by llvm/llvm-project@4080cbd.",
    });
    const { html } = (await getIssuePage(other, number)).report;
    expect(html).toContain('href="https://github.com/llvm/llvm-project/issues/123" rel="nofollow');
    expect(html).toContain('href="https://github.com/llvm/llvm-project/commit/4080cbd"');
    const links = ["https://bugs.example.com/show_bug.cgi?id=7"];
    expect(await outcomeOf(() => updateIssue(other, number, { links }))).toBe("forbidden");
    expect(await outcomeOf(() => updateIssue(reporter, number, { links: ["javascript:alert(1)"] }))).toBe("invalid");
    await updateIssue(reporter, number, { links });
    expect((await getIssue(other, number)).links).toEqual(links);
  });
});

describe("moderation", () => {
  test("a locked issue takes changes from maintainers only", async () => {
    const number = await seedIssue(reporter);
    const { id } = await addComment(reporter, number, { body: "First" });
    const file = await seedFile(reporter, number, "a log", { private: true });
    expect(await outcomeOf(() => updateIssue(reporter, number, { locked: true }))).toBe("forbidden");
    await updateIssue(maintainer, number, { locked: true });
    const writes = [
      (actor) => addComment(actor, number, { body: "More" }),
      (actor) => editComment(actor, number, id, { body: "Changed" }),
      (actor) => addSighting(actor, number, { outcome: "fails", target: "gfx942" }),
      (actor) => seedFile(actor, number, "a log"),
      (actor) => updateIssue(actor, number, { title: "Renamed" }),
      (actor) => updateAttachment(actor, file.id, { private: false }),
      (actor) => deleteAttachment(actor, file.id),
    ];
    for (const write of writes) {
      expect([await outcomeOf(() => write(reporter)), await outcomeOf(() => write(maintainer))]).toEqual([
        "forbidden",
        "ok",
      ]);
    }
  });

  test("a hidden comment shows others nothing, and comes back whole", async () => {
    const number = await seedIssue(reporter, { title: "Marmots" });
    const { id } = await addComment(other, number, { body: "Draft" });
    await editComment(other, number, id, { body: "Marmots hiddenword. It also fails on gfx1201." });
    expect(await outcomeOf(() => setCommentHidden(other, number, id, true))).toBe("forbidden");
    await setCommentHidden(maintainer, number, id, true);
    const toReporter = [
      await getIssuePage(reporter, number),
      await findComments(reporter, number, { limit: 10 }),
      await getIssueList(reporter, "marmots"),
    ];
    expect(JSON.stringify(toReporter)).not.toMatch(/hiddenword|gfx1201/);
    expect(await outcomeOf(() => listEdits(reporter, number, id))).toBe("not-found");
    expect(await found("hiddenword OR gfx1201", reporter)).toEqual([]);
    expect(JSON.stringify(await getIssuePage(other, number))).toContain("hiddenword");
    await setCommentHidden(maintainer, number, id, false);
    expect(await found("hiddenword gfx1201", reporter)).toEqual([number]);
  });

  test("the history of a hidden comment is not found by others, even to be refused", async () => {
    const number = await seedIssue(reporter);
    const { id } = await addComment(other, number, { body: "First" });
    await editComment(other, number, id, { body: "Second" });
    await setCommentHidden(maintainer, number, id, true);
    const [edit] = await listEdits(other, number, id);
    expect(await outcomeOf(() => deleteRevision(reporter, number, edit.id))).toBe("not-found");
    await deleteRevision(other, number, edit.id);
    expect(await listEdits(other, number, id)).toEqual([]);
  });

  test("only a maintainer publishes the file of a hidden comment", async () => {
    const number = await seedIssue(reporter);
    const file = await seedFile(other, null, "spam");
    const { id } = await addComment(other, number, { body: "", attachments: [{ id: file.id }] });
    await setCommentHidden(maintainer, number, id, true);
    const publish = (actor) => outcomeOf(() => updateAttachment(actor, file.id, { private: false }));
    expect([await publish(other), await publish(maintainer)]).toEqual(["forbidden", "ok"]);
  });

  test("a hidden comment mentions nobody until it is shown again", async () => {
    const [named, number] = [await seedPerson(), await seedIssue(reporter)];
    const { id } = await addComment(other, number, { body: `Ask @${named.login}.` });
    await setCommentHidden(maintainer, number, id, true);
    expect(await found(`mentions:${named.login}`, reporter)).toEqual([]);
    await setCommentHidden(maintainer, number, id, false);
    expect(await found(`mentions:${named.login}`, reporter)).toEqual([number]);
  });

  test("what was first taken out of sight, and then deleted, is left in no table", async () => {
    const leak = (marker) =>
      crashLog({ message: `Cannot select: intrinsic %llvm.amdgcn.${marker}_op`, kernel: `_Z12${marker}_kernv` });
    const number = await seedIssue(reporter, { title: "In yytitle_kernel", body: leak("yyfirst") });
    await updateIssue(reporter, number, { facts: { function: "other" } });
    await updateIssue(reporter, number, { title: "Renamed", body: "Nothing." });
    await deleteRevision(maintainer, number, (await listEdits(maintainer, number, null))[0].id);
    expect(await tablesHolding("yyfirst")).toEqual([]);

    const file = await seedFile(other, number, leak("yyfiled"));
    await updateIssue(reporter, number, { facts: { message: "other" } });
    await updateAttachment(maintainer, file.id, { private: true });
    await deleteAttachment(maintainer, file.id);
    expect(await tablesHolding("yyfiled")).toEqual([]);

    const { id } = await addComment(other, number, { body: leak("yyshown") });
    await setCommentHidden(maintainer, number, id, true);
    await deleteIssue(maintainer, number);
    expect([await tablesHolding("yyshown"), await tablesHolding("yytitle")]).toEqual([[], []]);
  });

  test.each([
    ["title", { title: "In xxtitle_kernel" }, { title: "In a kernel" }],
    ["fact", { facts: { function: "xxfact_kernel" } }, { resetFacts: ["function"] }],
    ["link", { links: ["https://tracker.example/xxlink"] }, { links: [] }],
  ])("an earlier %s is left in no table once its entries are deleted", async (kind, leak, retraction) => {
    const number = await seedIssue(reporter);
    for (const patch of [leak, retraction, { state: "closed" }]) await updateIssue(reporter, number, patch);
    const timeline = async () => (await getIssuePage(other, number)).timeline;
    const [first, second, closing] = (await timeline()).map(({ eventId }) => eventId);
    expect(await outcomeOf(() => deleteEvent(other, number, first))).toBe("forbidden");
    expect(await outcomeOf(() => deleteEvent(maintainer, number, closing))).toBe("not-found");
    expect(await tablesHolding(`xx${kind}`)).not.toEqual([]);

    await deleteEvent(reporter, number, first);
    await deleteEvent(maintainer, number, second);
    expect(await tablesHolding(`xx${kind}`)).toEqual([]);
    expect((await timeline()).map(({ change }) => change.type)).toEqual(["closed", "event-deleted", "event-deleted"]);
  });

  test("what is deleted is left in no table", async () => {
    const leak = (marker) =>
      crashLog({ message: `Cannot select: intrinsic %llvm.amdgcn.${marker}.op`, kernel: `${marker}_kernel` });
    const original = await seedIssue(reporter, { body: "It uses shared_kernel." });
    const number = await seedIssue(reporter, { body: `shared_kernel earlier_zzversion\n${leak("zzissue")}` });
    const duplicate = await seedIssue(reporter);
    await updateIssue(reporter, number, { body: `shared_kernel\n${leak("zzissue")}` });
    const comment = await addComment(other, number, { body: leak("zzcomment") });
    const file = await seedFile(other, number, leak("zzfile"));
    await updateIssue(maintainer, duplicate, { duplicateOf: number });
    await updateIssue(maintainer, number, { duplicateOf: original });
    const [edit] = await listEdits(maintainer, number, null);

    const deletions = {
      zzversion: (actor) => deleteRevision(actor, number, edit.id),
      zzcomment: (actor) => deleteComment(actor, number, comment.id),
      zzfile: (actor) => deleteAttachment(actor, file.id),
      zzissue: (actor) => deleteIssue(actor, number),
    };
    const stranger = await seedPerson();
    for (const [marker, remove] of Object.entries(deletions)) {
      expect(await outcomeOf(() => remove(stranger))).toBe("forbidden");
      expect(await tablesHolding(marker)).not.toEqual([]);
      await remove(maintainer);
      expect(await tablesHolding(marker), marker).toEqual([]);
    }
    expect(await found("ared_kern")).toEqual([original]);
    expect((await getIssuePage(other, original)).reproduction.rows).toEqual([]);
    expect((await getIssue(other, duplicate)).state).toBe("open");
  });
});
