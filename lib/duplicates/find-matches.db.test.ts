import { afterAll, beforeAll, expect, test } from "vitest";
import type { Actor } from "@/lib/accounts/actor";
import { initialiseTracker } from "@/lib/accounts/tracker";
import { addUser } from "@/lib/accounts/users";
import { readAttachment } from "@/lib/attachments/read-attachment";
import { uploadAttachment } from "@/lib/attachments/upload-attachment";
import { addComment } from "@/lib/comments/add-comment";
import { db } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import { factsOfText } from "@/lib/facts/readings";
import { createIssue } from "@/lib/issues/create-issue";
import { updateIssue } from "@/lib/issues/update-issue";
import { closeQueue, openQueue } from "@/lib/jobs/open-queue";
import { useTestDatabase } from "@/lib/testing/database";
import { findDraftMatches, findIssueMatches } from "./find-matches";
import { ISSUES_PER_TERM } from "./read-index";

const findMatches = (viewer, text) => findDraftMatches(viewer, text, factsOfText(text));

useTestDatabase();

let admin: Actor;
let reporter: Actor;
beforeAll(async () => {
  await initialiseTracker();
  await openQueue({ supervise: false });
  admin = await addUser({ login: "admin", role: "admin" });
  reporter = await addUser({ login: "reporter", role: "reporter" });
});
afterAll(closeQueue);

const crash = (name) => `LLVM ERROR: Cannot select: intrinsic %llvm.amdgcn.${name}`;
const segfault = (pass, name) => `Stack dump:\n0.\tRunning pass '${pass}' on function '@${name}'\nSegmentation fault`;
const file = async (body, more = {}) => (await createIssue(admin, { title: "It fails", body, ...more })).number;
const numbers = (matches) => matches.map(({ number }) => number);
const claimed = async (viewer, text) =>
  numbers((await findMatches(viewer, text)).filter(({ match }) => match === "same-crash"));

test("a match says why, and how the issue was closed", async () => {
  const text = 'llc: /src/SplitKit.cpp:9: void f(): Assertion `VNI && "Value was never mapped"\' failed.';
  const number = await file(text);
  await updateIssue(admin, number, { state: "closed", stateReason: "fixed", fixedIn: { rocm: "7.0.1" } });
  const [match] = await findMatches(reporter, text);
  expect(match).toMatchObject({ number, match: "same-crash", stateReason: "fixed", fixedIn: { rocm: "7.0.1" } });
  expect(match.reasons[0]).toBe("Same assertion in SplitKit.cpp");
});

test("a report with no dump is found by its words, and an unrelated one finds nothing", async () => {
  const number = await file("The histogram loses counts when atomicAdd targets LDS.", { title: "Histogram is wrong" });
  expect(await findMatches(reporter, "Lost histogram counts\nWe call atomicAdd in a loop.")).toMatchObject([
    { number, match: "similar", isClose: false, reasons: [expect.stringContaining("atomicAdd")] },
  ]);
  expect(await findMatches(reporter, "The installer fails on Fedora\nIt asks for a missing package.")).toEqual([]);
  expect(await findMatches(reporter, "")).toEqual([]);
});

test("a bare segfault in the same pass is close, and no claim", async () => {
  const number = await file(segfault("SI Whole Quad Mode", "shade_tile"));
  const [match] = await findMatches(reporter, segfault("SI Whole Quad Mode", "blur_rows"));
  expect(match).toMatchObject({ number, match: "similar", isClose: true });
});

test("confidential issues neither show nor crowd out a visible one", async () => {
  const hide = async () => {
    for (let count = 0; count <= ISSUES_PER_TERM; count++) await file(crash("crowded"), { confidential: true });
  };
  await hide();
  const number = await file(crash("crowded"));
  await hide();
  expect(await claimed(reporter, crash("crowded"))).toEqual([number]);
  expect(numbers(await findMatches(reporter, "What is llvm.amdgcn.crowded for?"))).toEqual([number]);
  expect((await claimed(admin, crash("crowded"))).length).toBeGreaterThan(1);
  await expect(findIssueMatches(reporter, number + 1)).rejects.toMatchObject({ code: "not-found" });
  await expect(findMatches(null, crash("crowded"))).rejects.toMatchObject({ code: "unauthenticated" });
});

test("a duplicate stays findable and does not name a hidden original", async () => {
  const original = await file("Secret", { confidential: true });
  const number = await file(crash("folded"));
  await db().issue.update({ where: { number }, data: { state: "closed", duplicateOf: original } });
  expect((await findMatches(reporter, crash("folded")))[0]).toMatchObject({ number, duplicateOf: null });
  expect((await findMatches(admin, crash("folded")))[0]).toMatchObject({ number, duplicateOf: original });
});

test("a stored issue matches the others that meet a condition", async () => {
  const [a, b, c] = [await file(crash("stored")), await file(crash("stored")), await file(crash("stored"))];
  expect(numbers(await findIssueMatches(reporter, a)).slice(0, 2)).toEqual([b, c]);
  const rest = numbers(await findIssueMatches(reporter, a, Prisma.sql`i.number <> ${b}`));
  expect(rest[0]).toBe(c);
  expect(rest).not.toContain(b);
});

test("edits, corrections and comments change what an issue matches", async () => {
  const number = await file(crash("before"));
  await updateIssue(admin, number, { title: "Quaternion slerp drifts", body: crash("after") });
  expect(await claimed(reporter, crash("before"))).toEqual([]);
  expect(await claimed(reporter, crash("after"))).toEqual([number]);
  expect(numbers(await findMatches(reporter, "Drift in quaternion slerp"))).toEqual([number]);

  await updateIssue(admin, number, { facts: { message: "Cannot select: intrinsic %llvm.amdgcn.corrected" } });
  expect(await claimed(reporter, crash("after"))).toEqual([]);
  expect(await claimed(reporter, crash("corrected"))).toEqual([number]);

  const silent = await file("Segmentation fault (core dumped)");
  await addComment(reporter, silent, { body: crash("commented") });
  expect(await claimed(reporter, crash("commented"))).toEqual([silent]);
});

test("a public file is matched, and a private one leaves no trace", async () => {
  const number = await file("See the logs.");
  for (const name of ["shown", "withheld"]) {
    const upload = { issueNumber: number, bytes: new Blob([crash(name)]).stream() };
    const { id } = await uploadAttachment(admin, upload, { name: `${name}.log`, private: name === "withheld" });
    await readAttachment(id);
  }
  expect(await claimed(reporter, crash("shown"))).toEqual([number]);
  expect(await claimed(admin, crash("withheld"))).toEqual([]);
  expect(JSON.stringify([await db().signature.findMany(), await db().matchProfile.findMany()])).not.toContain(
    "withheld",
  );
});
