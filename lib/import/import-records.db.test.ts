import { beforeAll, expect, test } from "vitest";
import type { Actor } from "@/lib/accounts/actor";
import { admitOutsideAccount } from "@/lib/accounts/identities";
import { linkImportedPerson, listImportedPeople } from "@/lib/accounts/imported-people";
import { updatePerson } from "@/lib/accounts/people";
import { setTrackerPublic } from "@/lib/accounts/tracker";
import { getActiveUser } from "@/lib/accounts/users";
import { addComment } from "@/lib/comments/add-comment";
import { deleteComment, editComment } from "@/lib/comments/change-comment";
import { db } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import { reanalyzeSome } from "@/lib/facts/reanalyze";
import { getIssuePage } from "@/lib/issues/get-issue-page";
import { updateIssue } from "@/lib/issues/update-issue";
import { deleteIssue } from "@/lib/moderation/delete-issue";
import { findKnownValues } from "@/lib/search/known-values";
import { findMatches, prepareSearch } from "@/lib/search/search-issues";
import { ghComment, ghIssue, importJson, restComment, restIssue } from "@/lib/testing/github-records";
import { toldOf } from "@/lib/testing/notifications";
import { seedIssue, seedPerson, useTestTracker } from "@/lib/testing/seed";
import { findDuplicateGroups } from "./duplicate-groups";

useTestTracker();

let admin: Actor;
beforeAll(async () => {
  admin = await seedPerson("admin");
});

const crash = (intrinsic: string, rocm = "6.2.0") => `\`\`\`
fatal error: error in backend: Cannot select: intrinsic %llvm.amdgcn.${intrinsic}
Stack dump:
0.\tProgram arguments: /opt/rocm-${rocm}/llvm/bin/clang -cc1 -triple amdgcn-amd-amdhsa -target-cpu gfx90a -O3 k.hip
1.\tRunning pass 'AMDGPU DAG->DAG Pattern Instruction Selection' on function '@kernel'
\`\`\``;
const LATER = "2024-04-01T00:00:00Z";

async function search(query: string, viewer: Actor | null = admin) {
  const page = await findMatches(await prepareSearch(viewer, query), Prisma.sql`i.number`, { limit: 100 });
  return page.items.map(({ number }) => number);
}

function stored(sourceRepo: string, sourceNumber: number) {
  return db().issue.findFirstOrThrow({
    where: { sourceRepo, sourceNumber },
    include: {
      report: true,
      author: true,
      milestone: true,
      comments: { orderBy: { id: "asc" } },
      labels: { include: { label: true } },
      assignments: { include: { user: true } },
    },
  });
}

test("numbers are kept where free, and repositories share the tracker", async () => {
  const older = { createdAt: "2020-01-01T00:00:00Z", body: "See #2, #3 and #77, @admin-1." };
  const tally = await importJson([
    ghIssue("n/one", 1),
    ghIssue("n/one", 2),
    ghIssue("N/Two", 1, older),
    ghIssue("N/Two", 2),
    ghIssue("N/Two", 3),
    ghIssue("n/one", 1),
  ]);
  expect(tally).toMatchObject({ added: 5, renumbered: 2 });
  expect(await search("repo:n/two")).toEqual([5, 3, 4]);
  expect(await search("repo:ONE")).toEqual([2, 1]);
  expect(await findKnownValues(admin, "repo")).toEqual([{ value: "n/two" }, { value: "n/one" }]);
  expect(await seedIssue(admin)).toBe(6);

  await addComment(admin, 4, { body: "Here, #2." });
  const { report, timeline, sourceUrl } = await getIssuePage(admin, 4);
  expect(sourceUrl).toBe("https://github.com/N/Two/issues/1");
  expect([...report.html.matchAll(/href="(.*?)"/g)].map(([, href]) => href)).toEqual([
    "/issues/5",
    "/issues/3",
    "https://github.com/N/Two/issues/77",
  ]);
  expect(timeline).toMatchObject([{ html: expect.stringContaining('href="/issues/2"') }]);
});

test("an issue keeps what it had, less its secrets, and nobody is told", async () => {
  const activities = await db().activity.count();
  const secret = `ghp_${"a1".repeat(18)}`;
  await importJson([
    ghIssue("keep/cc", 100, {
      title: `Leaks ${secret}`,
      body: `@admin-1 ${secret}\0`,
      state: "CLOSED",
      stateReason: "NOT_PLANNED",
      closedAt: "2024-03-02T09:00:00Z",
      labels: [{ name: "Backend", color: "AA00ff", description: "The back end" }],
      assignees: [{ login: "hubert-example" }],
      milestone: { title: "7.0" },
      comments: [ghComment(2, "Second"), ghComment(1, secret)],
    }),
  ]);
  expect(await stored("keep/cc", 100)).toMatchObject({
    number: 100,
    title: "Leaks [masked]",
    report: { body: "@admin-1 [masked]" },
    author: { login: "mona-example@github.com" },
    stateReason: "wont-fix",
    createdAt: new Date("2024-03-01T10:00:00Z"),
    updatedAt: new Date("2024-03-02T10:00:00Z"),
    closedAt: new Date("2024-03-02T09:00:00Z"),
    labels: [{ label: { name: "Backend", color: "#aa00ff", description: "The back end" } }],
    milestone: { name: "7.0" },
    commentCount: 2,
    comments: [{ body: "[masked]" }, { body: "Second" }],
  });
  expect(await search("assignee:Hubert-Example commenter:hubert-example second")).toEqual([100]);
  expect(await db().activity.count()).toBe(activities);

  await updateIssue(admin, 100, { assignees: { remove: ["hubert-example@github.com"] } });
  expect((await stored("keep/cc", 100)).assignments).toEqual([]);
});

test("it derives what filing the same texts does", async () => {
  const [title, body, comments] = ["Crash", "It crashes.", [crash("same"), "Works on gfx1100 with ROCm 6.4.1."]];
  const tally = await importJson([
    ghIssue("same/cc", 200, { title, body, comments: comments.map((text, id) => ghComment(id, text)) }),
  ]);
  const filed = await seedIssue(admin, { title, body });
  const other = await seedPerson();
  for (const text of comments) await addComment(other, filed, { body: text });
  const derived = (number: number) => db().$queryRaw`
    SELECT targets, rocm_version, pass_key, failure_count, has_reproducer,
      (SELECT to_jsonb(p) - 'issue_number' FROM match_profiles p WHERE issue_number = number) AS profile,
      ARRAY(SELECT field || words::text FROM search_texts WHERE issue_number = number ORDER BY 1) AS words,
      ARRAY(SELECT concat(outcome, target, rocm_key, source) FROM sightings WHERE issue_number = number ORDER BY 1) AS sightings
    FROM issues WHERE number = ${number}`;
  expect(await derived(200)).toEqual(await derived(filed));
  expect(tally).toMatchObject({ withTarget: 1, withVersion: 1, withPass: 1 });
  expect(await findDuplicateGroups([200])).toMatchObject([{ numbers: [200, filed] }]);
});

test("a crash on a release that has its fix arrives as a regression", async () => {
  const fixed = await seedIssue(admin, { body: crash("back") });
  await updateIssue(admin, fixed, { state: "closed", fixedIn: { rocm: "6.3.0" } });
  await importJson([ghIssue("back/cc", 250, { body: crash("back", "6.4.0") })]);
  expect((await stored("back/cc", 250)).regressionOf).toBe(fixed);
});

test("a bot's repeat of the report counts once, also when it is read again", async () => {
  const repeat = `\n@llvm/issue-subscribers-backend-amdgpu\n\nAuthor: Mona (mona-example)\n\n<details>\n${crash("bot")}\n</details>`;
  await importJson([ghIssue("bot/cc", 300, { body: crash("bot"), comments: [ghComment(1, repeat)] })]);
  expect(await stored("bot/cc", 300)).toMatchObject({ failureCount: 1, comments: [{ body: repeat }] });
  await db().report.update({ where: { issueNumber: 300 }, data: { analyzerVersion: 0 } });
  await reanalyzeSome();
  expect((await stored("bot/cc", 300)).failureCount).toBe(1);
});

test("a second run brings what changed, and an old file does not undo it", async () => {
  const before = ghIssue("again/cc", 400, { labels: ["a", "b"], assignees: ["x"], comments: [ghComment(1, "One")] });
  await importJson([before]);
  expect((await importJson([before])).touched.size).toBe(0);
  const activities = await db().activity.count();
  const after = {
    ...before,
    ...{ title: "Renamed", body: crash("again"), state: "CLOSED", updatedAt: LATER, milestone: { title: "8" } },
    ...{ labels: ["b", "c"], assignees: ["y"], comments: [ghComment(1, "Uno"), ghComment(2, "Two")] },
  };
  expect(await importJson([after])).toMatchObject({ added: 0, comments: 1, keptLocal: 0 });
  await importJson([before]);
  await importJson([{ url: before.url, title: "Renamed" }]);
  expect(await stored("again/cc", 400)).toMatchObject({
    title: "Renamed",
    stateReason: "fixed",
    updatedAt: new Date(LATER),
    milestone: { name: "8" },
    assignments: [{ user: { login: "y@github.com" } }],
    commentCount: 2,
    comments: [{ body: "Uno" }, { body: "Two" }],
  });
  expect(await search("repo:again/cc renamed uno target:gfx90a label:b label:c -label:a")).toEqual([400]);
  expect(await db().activity.count()).toBe(activities);
});

test("a second run leaves alone what was changed here", async () => {
  const comments = [ghComment(1, "One"), ghComment(2, "Two")];
  const before = [ghIssue("local/cc", 500, { labels: ["a"], comments }), ghIssue("local/cc", 501)];
  await importJson(before);
  const [first, second] = (await stored("local/cc", 500)).comments.map(({ id }) => id) as [number, number];
  await updateIssue(admin, 500, { title: "Ours", stateReason: "invalid", labels: ["ours"] });
  await editComment(admin, 500, first, { body: "Ours" });
  await deleteComment(admin, 500, second);
  await deleteIssue(admin, 501);

  const theirs = { title: "Theirs", body: "New body", state: "CLOSED", labels: ["a", "new"], updatedAt: LATER };
  const edited = comments.map((comment) => ({ ...comment, body: "Theirs" }));
  const tally = await importJson(before.map((issue) => ({ ...issue, ...theirs, comments: edited })));
  expect(tally).toMatchObject({ added: 0, keptLocal: 1, deletedHere: 1 });
  const issue = await stored("local/cc", 500);
  expect(issue).toMatchObject({
    title: "Ours",
    stateReason: "invalid",
    report: { body: "New body" },
    comments: [{ body: "Ours" }],
  });
  expect(issue.labels.map(({ label }) => label.name).sort()).toEqual(["new", "ours"]);
  expect(await search("repo:local/cc")).toEqual([500]);
});

test.each(["before", "after", "an earlier run", "a later run"])("comments of their own come %s", async (when) => {
  const repo = `order/${when.replaceAll(" ", "-")}`;
  const url = `https://github.com/${repo}`;
  const issue = [restIssue(url, 1, { comments: 2 })];
  const comments = [restComment(url, 1, 2, { body: crash("order") }), restComment(url, 1, 1)];
  const files = when === "before" || when === "an earlier run" ? [comments, issue] : [issue, comments];
  const missing = [];
  for (const records of when.endsWith("run") ? files : [files.flat()])
    missing.push((await importJson(records)).missingComments);
  expect(missing).toEqual({ "an earlier run": [0, 0], "a later run": [2, 0] }[when] ?? [0]);
  expect((await importJson(files.flat())).touched.size).toBe(0);
  expect(await stored(repo, 1)).toMatchObject({
    targets: ["gfx90a"],
    commentCount: 2,
    comments: [{ body: "Comment 1" }, {}],
  });
  expect(await db().waitingComment.count()).toBe(0);
});

test("an old file of comments does not undo an edit", async () => {
  const url = "https://github.com/edits/cc";
  const old = restComment(url, 1, 1, { updated_at: "2024-03-02T00:00:00Z" });
  await importJson([old, restIssue(url, 1)]);
  await importJson([{ ...old, body: "Edited", updated_at: LATER }]);
  await importJson([old]);
  expect((await stored("edits/cc", 1)).comments).toMatchObject([{ body: "Edited" }]);
});

test("a list of exactly 100 comments is reported until the rest have come", async () => {
  const comments = Array.from({ length: 101 }, (_, id) => ghComment(id, "Yes"));
  const cut = ghIssue("cut/cc", 700, { comments: comments.slice(0, 100) });
  expect((await importJson([cut])).cut).toEqual([cut.url]);
  expect(await importJson([{ url: cut.url, title: cut.title, comments }])).toMatchObject({ comments: 1, cut: [] });
  expect((await importJson([cut])).cut).toEqual([]);
});

test("on a public tracker, only a repository known to be public is shown", async () => {
  await importJson([ghIssue("inside/cc", 800)], { visibility: "private" });
  expect((await stored("inside/cc", 800)).confidential).toBe(false);
  await setTrackerPublic(admin, true);
  const records = [ghIssue("unsure/cc", 801), ghIssue("secret/cc", 802, { repository: { private: true } })];
  await importJson(records);
  expect(await search("repo:unsure/cc,secret/cc", null)).toEqual([]);
  expect(await findKnownValues(null, "repo")).not.toContainEqual({ value: "unsure/cc" });
  await importJson(records, { visibility: "public" });
  await importJson(records);
  expect(await search("repo:unsure/cc,secret/cc", null)).toEqual([801]);
  await setTrackerPublic(admin, false);
});

test("an imported person is nobody's account until an admin links them", async () => {
  const namesake = await seedPerson("reporter", "kim-example");
  await importJson([ghIssue("people/cc", 900, { author: { login: "Kim-Example" } })]);
  expect(await search("author:@me", namesake)).toEqual([]);
  expect(await search("author:kim-example")).toEqual([900]);
  await expect(updateIssue(namesake, 900, { title: "Mine" })).rejects.toMatchObject({ code: "forbidden" });
  await expect(getActiveUser("kim-example@github.com")).rejects.toMatchObject({ code: "invalid" });
  const { authorId } = await stored("people/cc", 900);
  await expect(updatePerson(admin, authorId, { disabled: false })).rejects.toMatchObject({ code: "not-found" });
  expect((await stored("people/cc", 900)).author).toMatchObject({ role: "reporter", disabledAt: expect.any(Date) });

  const real = await seedPerson("reporter", "real-kim");
  await expect(linkImportedPerson(real, authorId, "real-kim")).rejects.toMatchObject({ code: "forbidden" });
  await expect(linkImportedPerson(admin, namesake.id, "real-kim")).rejects.toMatchObject({ code: "not-found" });
  await linkImportedPerson(admin, authorId, "real-kim");
  await importJson([ghIssue("people/cc", 901, { author: { login: "kim-example" } })]);
  expect(await search("author:@me", real)).toEqual([901, 900]);
  expect(await listImportedPeople(admin, "kim")).toMatchObject([{ linkedTo: { login: "real-kim" } }]);
});

test("GitHub sign-in links by account id, before or after the import, and never by login", async () => {
  const [early, late] = [await seedPerson(), await seedPerson()];
  const connect = (viewer: Actor, accountId: string) =>
    admitOutsideAccount({ provider: "https://github.com", accountId, name: "lee" }, { viewer, invitation: null });
  await connect(early, "41");
  const by = (number: number, login: string, id: number) => ghIssue("ids/cc", number, { author: { login, id } });
  await importJson([by(950, "lee", 41), by(951, "lee", 42), by(952, "lee-renamed", 42), by(953, "lee", 43)]);
  await connect(late, "42");
  expect(await search("author:@me", early)).toEqual([950]);
  expect(await search("author:@me", late)).toEqual([952, 951]);
});

test("issues filed during an import take no imported issue's place", async () => {
  const records = Array.from({ length: 60 }, (_, at) => ghIssue("busy/cc", 954 + at));
  const [tally, ...filed] = await Promise.all([
    importJson(records),
    seedIssue(admin),
    seedIssue(admin),
    seedIssue(admin),
  ]);
  expect(new Set([...tally.touched, ...filed]).size).toBe(63);
  expect(await seedIssue(admin)).toBe(954 + 63);
});

test("editing imported text mentions no account of the same name", async () => {
  const namesake = await seedPerson();
  await importJson([ghIssue("acme/namesakes", 1, { comments: [ghComment(1, "One")] })]);
  const { number, comments } = await db().issue.findFirstOrThrow({
    where: { sourceRepo: "acme/namesakes" },
    include: { comments: true },
  });
  await updateIssue(admin, number, { body: `Ask @${namesake.login}.` });
  await editComment(admin, number, comments[0].id, { body: `Ask @${namesake.login}.` });
  expect(await toldOf(namesake, number)).toEqual([]);
});

test("a comment that pastes another failure is no sighting, in a first import or a later one", async () => {
  const missing = (target) =>
    `\`\`\`\n$ hipcc --offload-arch=${target} k.hip\nk.hip:1:10: fatal error: 'k.h' file not found\n\`\`\``;
  const comments = ["gfx1100", "gfx1030"].map((target, id) => ghComment(id + 1, missing(target)));
  await importJson([ghIssue("aside/one", 1, { body: crash("aside"), comments: comments.slice(0, 1) })]);
  expect(await stored("aside/one", 1)).toMatchObject({ failureCount: 1 });
  await importJson([ghIssue("aside/one", 1, { body: crash("aside"), comments, updatedAt: LATER })]);
  const { number: issueNumber, failureCount } = await stored("aside/one", 1);
  const sightings = await db().sighting.findMany({ where: { issueNumber }, orderBy: { id: "asc" } });
  expect([failureCount, ...sightings.map(({ target, dismissed }) => `${target} ${dismissed}`)]).toEqual([
    1,
    "gfx90a false",
    "gfx1100 true",
    "gfx1030 true",
  ]);
});
