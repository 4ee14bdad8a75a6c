import { afterAll, beforeAll, describe, expect, test } from "vitest";
import type { Actor, Viewer } from "../accounts/actor";
import { createToken, revokeCredential } from "../accounts/credentials";
import { createInvitation, listInvitations, revokeInvitation } from "../accounts/links";
import { createResetLink, listAssignableLogins, listPeople, revokeAccess, updatePerson } from "../accounts/people";
import { setTrackerPublic } from "../accounts/tracker";
import { deleteAttachment, updateAttachment } from "../attachments/change-attachment";
import { downloadAttachment } from "../attachments/download-attachment";
import { getAttachment, listAttachments } from "../attachments/get-attachments";
import { addComment } from "../comments/add-comment";
import { deleteComment, editComment } from "../comments/change-comment";
import { findComments } from "../comments/get-comments";
import { previewReport } from "../facts/preview-report";
import { deleteLabel, listLabels, saveLabel } from "../labels/labels";
import { deleteMilestone, listMilestones, saveMilestone } from "../milestones/milestones";
import { FACET_NAMES } from "../search/facet-names";
import { findFacetValues } from "../search/facets";
import { crashLog } from "../testing/crash-log";
import { outcomeOf } from "../testing/outcome";
import { seedFile, seedIssue, seedPerson, useTestTracker } from "../testing/seed";
import { createIssue } from "./create-issue";
import { getIssueList } from "./get-issue-list";
import { getIssuePage } from "./get-issue-page";
import { findIssues, getIssue } from "./get-issues";
import { compareWithCurrent, getPostSource, listEdits } from "./history";
import { previewMarkdown } from "./render-posts";
import { updateIssue } from "./update-issue";

useTestTracker({ isPublic: true });

let stranger: Actor;
let author: Actor;
let maintainer: Actor;
let admin: Actor;

beforeAll(async () => {
  [stranger, author] = [await seedPerson(), await seedPerson()];
  [maintainer, admin] = [await seedPerson("maintainer"), await seedPerson("admin")];
});

async function seedThread(confidential = false) {
  const number = await seedIssue(author, { confidential });
  const { id: comment } = await addComment(author, number, { body: "It still fails." });
  const { id: file } = await seedFile(author, number, "a log");
  return { number, comment, file };
}

type Operation = (viewer: Viewer, thread: Awaited<ReturnType<typeof seedThread>>) => unknown;

const patch =
  (fields: object): Operation =>
  (viewer, { number }) =>
    updateIssue(viewer, number, fields);

const READS: Record<string, Operation> = {
  "read the issue": (viewer, { number }) => getIssue(viewer, number),
  "read its page": (viewer, { number }) => getIssuePage(viewer, number),
  "list comments": (viewer, { number }) => findComments(viewer, number, { limit: 10 }),
  "read the source": (viewer, { number, comment }) => getPostSource(viewer, number, comment),
  "read the history": (viewer, { number }) => listEdits(viewer, number, null),
  "compare texts": (viewer, { number }) => compareWithCurrent(viewer, number, null, ""),
  "list files": (viewer, { number }) => listAttachments(viewer, number),
  "describe a file": (viewer, { file }) => getAttachment(viewer, file),
  "download a file": (viewer, { file }) => downloadAttachment(viewer, file),
};

const CONTRIBUTIONS: Record<string, Operation> = {
  comment: (viewer, { number }) => addComment(viewer, number, { body: "Here too." }),
  attach: (viewer, { number }) => seedFile(viewer as Actor, number, "another log"),
  "send an empty patch": patch({}),
};

const OWN_CHANGES: Record<string, Operation> = {
  rename: patch({ title: "A better title" }),
  "edit the report": patch({ body: "More detail." }),
  "correct a fact": patch({ facts: { tool: "opt" } }),
  close: patch({ state: "closed" }),
  "edit a comment": (viewer, { number, comment }) => editComment(viewer, number, comment, { body: "No longer." }),
  "delete a comment": (viewer, { number, comment }) => deleteComment(viewer, number, comment),
  "make a file private": (viewer, { file }) => updateAttachment(viewer, file, { private: true }),
  "delete a file": (viewer, { file }) => deleteAttachment(viewer, file),
};

const TRIAGE: Record<string, Operation> = {
  label: patch({ labels: ["crash"] }),
  assign: (viewer, { number }) => updateIssue(viewer, number, { assignees: [maintainer.login] }),
  "set a milestone": patch({ milestone: "Next" }),
  "say where it is fixed": patch({ fixedIn: { rocm: "7.0" } }),
};

/** As a visitor, another reporter, the author and a maintainer. What one of them changed, the next does not meet. */
async function outcomes(operation: Operation, confidential: boolean) {
  let thread = await seedThread(confidential);
  const found = [];
  for (const viewer of [null, stranger, author, maintainer]) {
    if (found.at(-1) === "ok" && !Object.values(READS).includes(operation)) thread = await seedThread(confidential);
    found.push(await outcomeOf(() => operation(viewer, thread)));
  }
  return found.join(" ");
}

describe.each([
  ["reading", READS, "ok ok ok ok", "not-found not-found ok ok"],
  ["contributing", CONTRIBUTIONS, "unauthenticated ok ok ok", "unauthenticated not-found ok ok"],
  ["changing", OWN_CHANGES, "unauthenticated forbidden ok ok", "unauthenticated not-found ok ok"],
  ["triage", TRIAGE, "unauthenticated forbidden forbidden ok", "unauthenticated not-found forbidden ok"],
])("%s", (_, operations, whenOpenToAll, whenConfidential) => {
  test.each(Object.entries(operations))("who may %s", async (_, operation) => {
    expect(await outcomes(operation, false)).toBe(whenOpenToAll);
    expect(await outcomes(operation, true)).toBe(whenConfidential);
  });
});

test("the author may hide an issue, and only a maintainer publishes one", async () => {
  expect(await outcomes(patch({ confidential: true }), false)).toBe("unauthenticated forbidden ok ok");
  expect(await outcomes(patch({ confidential: false }), true)).toBe("unauthenticated not-found forbidden ok");
});

test("filing an issue gives no power over other people's comments, here or elsewhere", async () => {
  const [own, hidden] = [await seedIssue(stranger), await seedThread(true)];
  const { id } = await addComment(author, own, { body: "A remark." });
  expect(await outcomeOf(() => deleteComment(stranger, own, id))).toBe("forbidden");
  expect(await outcomeOf(() => getPostSource(stranger, own, hidden.comment))).toBe("not-found");
  expect(await outcomeOf(() => listEdits(stranger, own, hidden.comment))).toBe("not-found");
});

const SIGNED_IN = "unauthenticated ok ok ok";
const MAINTAINERS = "unauthenticated forbidden ok ok";
const ADMINS = "unauthenticated forbidden forbidden ok";
const NO_ROW = 9999;

test.each<[string, string, (viewer: Viewer) => unknown]>([
  ["file an issue", SIGNED_IN, (viewer) => createIssue(viewer, { title: "New" })],
  ["preview a report", SIGNED_IN, (viewer) => previewReport(viewer, { title: "", body: "", facts: {} })],
  ["preview Markdown", SIGNED_IN, (viewer) => previewMarkdown(viewer, "text")],
  ["create a token", SIGNED_IN, (viewer) => createToken(viewer, "CI")],
  ["file with labels", MAINTAINERS, (viewer) => createIssue(viewer, { title: "New", labels: ["crash"] })],
  [
    "save a label",
    MAINTAINERS,
    (viewer) => saveLabel(viewer, null, { name: viewer?.login, color: "#112233", description: "" }),
  ],
  ["delete a label", MAINTAINERS, (viewer) => deleteLabel(viewer, NO_ROW)],
  ["save a milestone", MAINTAINERS, (viewer) => saveMilestone(viewer, null, { name: viewer?.login, description: "" })],
  ["delete a milestone", MAINTAINERS, (viewer) => deleteMilestone(viewer, NO_ROW)],
  ["list assignees", MAINTAINERS, (viewer) => listAssignableLogins(viewer)],
  ["list people", ADMINS, (viewer) => listPeople(viewer, "")],
  ["change a role", ADMINS, (viewer) => updatePerson(viewer, stranger.id, { role: "reporter" })],
  ["revoke access", ADMINS, (viewer) => revokeAccess(viewer, stranger.id)],
  ["make a reset link", ADMINS, (viewer) => createResetLink(viewer, stranger.id)],
  ["invite", ADMINS, (viewer) => createInvitation(viewer, { role: "admin", note: "" })],
  ["list invitations", ADMINS, (viewer) => listInvitations(viewer)],
  ["revoke an invitation", ADMINS, (viewer) => revokeInvitation(viewer, NO_ROW)],
  ["open the tracker", ADMINS, (viewer) => setTrackerPublic(viewer, true)],
])("who may %s", async (_, expected, operation) => {
  const found = [];
  for (const viewer of [null, stranger, maintainer, admin]) found.push(await outcomeOf(() => operation(viewer)));
  expect(found.join(" ")).toBe(expected);
});

async function traces(viewer: Viewer, query: string) {
  const { items, total } = await findIssues(viewer, query, { limit: 10 });
  const list = await getIssueList(viewer, query);
  const facets = await Promise.all(FACET_NAMES.map((name) => findFacetValues(viewer, query, name)));
  return [items.length, total, list.items.length, list.counts.open, facets.flat().length];
}

describe("a confidential issue", () => {
  test("is in no list, count or facet of those who may not see it", async () => {
    const number = await seedIssue(author, { body: crashLog({ target: "gfx950" }), confidential: true });
    await updateIssue(maintainer, number, { labels: ["crash"], assignees: [maintainer.login], milestone: "Embargo" });
    const inMilestone = async (viewer: Viewer) =>
      (await listMilestones(viewer)).find(({ name }) => name === "Embargo")?.open;
    for (const viewer of [null, stranger]) {
      expect(await traces(viewer, "gfx950 OR milestone:Embargo OR is:confidential")).toEqual([0, 0, 0, 0, 0]);
      expect(await inMilestone(viewer)).toBe(0);
    }
    for (const viewer of [author, maintainer]) {
      expect(await traces(viewer, "gfx950")).toEqual([1, 1, 1, 1, FACET_NAMES.length]);
      expect(await inMilestone(viewer)).toBe(1);
    }
  });

  test("is not named by its duplicates, and cannot be picked as an original", async () => {
    const [original, duplicate] = [await seedIssue(author, { confidential: true }), await seedIssue(stranger)];
    await expect(updateIssue(stranger, duplicate, { duplicateOf: original })).rejects.toThrow("There is no issue");
    await updateIssue(maintainer, duplicate, { duplicateOf: original });
    for (const [viewer, duplicateOf] of [
      [stranger, null],
      [author, original],
    ] as const) {
      expect(await getIssue(viewer, duplicate)).toMatchObject({ stateReason: "duplicate", duplicateOf });
      expect((await getIssuePage(viewer, duplicate)).timeline).toMatchObject([{ change: { duplicateOf } }]);
    }
  });
});

describe("a private file", () => {
  test("shows, with its facts and its event, only to its uploader, the issue's author and maintainers", async () => {
    const [uploader, number] = [await seedPerson(), await seedIssue(author)];
    const { id } = await seedFile(uploader, number, crashLog({ target: "gfx908" }), { name: "nda.log", private: true });
    for (const viewer of [null, stranger]) {
      expect(JSON.stringify(await getIssuePage(viewer, number))).not.toMatch(/gfx908|nda\.log|attached|Winograd/);
      expect(await listAttachments(viewer, number)).toEqual([]);
      expect(await outcomeOf(() => downloadAttachment(viewer, id))).toBe("not-found");
    }
    for (const viewer of [uploader, author, maintainer]) {
      expect(await getIssuePage(viewer, number)).toMatchObject({
        facts: { facts: { targets: ["gfx908"] } },
        timeline: [{ attachment: { name: "nda.log" } }],
      });
    }
    const draft = { title: "", body: "", facts: {}, attachments: [{ id }] };
    expect((await previewReport(stranger, draft)).facts.targets).toEqual([]);
  });

  test("gives facts to searches only while it is public", async () => {
    const number = await seedIssue(author);
    const log = crashLog({ target: "gfx906", kernel: "hushedKernel", message: "hushed words" });
    const { id } = await seedFile(author, number, log, { private: true });
    const query = "gfx906 OR function:hushedKernel OR hushed";
    expect(await traces(stranger, query)).toEqual([0, 0, 0, 0, 0]);
    await updateAttachment(author, id, { private: false });
    expect((await findIssues(stranger, query, { limit: 10 })).items).toMatchObject([{ number }]);
    await updateAttachment(author, id, { private: true });
    expect(await traces(stranger, query)).toEqual([0, 0, 0, 0, 0]);
    expect((await getIssue(stranger, number)).facts).toMatchObject({ targets: [], message: null });
  });

  test("in a draft is its uploader's alone", async () => {
    const { id } = await seedFile(author, null, "a log");
    for (const viewer of [null, stranger, maintainer]) {
      expect(await outcomeOf(() => getAttachment(viewer, id))).toBe("not-found");
    }
    expect(await outcomeOf(() => seedIssue(stranger, { attachments: [{ id }] }))).toBe("invalid");
  });
});

describe("a private tracker", () => {
  beforeAll(() => setTrackerPublic(admin, false));
  afterAll(() => setTrackerPublic(admin, true));

  test.each(
    Object.entries<Operation>({
      ...READS,
      search: (viewer) => findIssues(viewer, "", { limit: 1 }),
      "see the list": (viewer) => getIssueList(viewer, ""),
      "see facets": (viewer) => findFacetValues(viewer, "", "label"),
      "list labels": listLabels,
      "list milestones": listMilestones,
    }),
  )("lets only those who are signed in %s", async (_, operation) => {
    const thread = await seedThread();
    expect(await outcomeOf(() => operation(null, thread))).toBe("unauthenticated");
    expect(await outcomeOf(() => operation(stranger, thread))).toBe("ok");
  });
});

// Prisma would take these as "every row".
test.each<[string, (id: number) => unknown]>([
  ["saveLabel", (id) => saveLabel(admin, id, { name: "all" })],
  ["deleteLabel", (id) => deleteLabel(admin, id)],
  ["saveMilestone", (id) => saveMilestone(admin, id, { name: "all" })],
  ["deleteMilestone", (id) => deleteMilestone(admin, id)],
  ["revokeCredential", (id) => revokeCredential(admin, id)],
  ["revokeInvitation", (id) => revokeInvitation(admin, id)],
  ["revokeAccess", (id) => revokeAccess(admin, id)],
  ["createResetLink", (id) => createResetLink(admin, id)],
  ["updatePerson", (id) => updatePerson(admin, id, { role: "admin" })],
  ["deleteAttachment", (id) => deleteAttachment(admin, id)],
])("%s refuses an id that is not a number", async (_, operation) => {
  for (const id of [undefined, { gt: 0 }]) expect(await outcomeOf(() => operation(id))).toBe("invalid");
});
