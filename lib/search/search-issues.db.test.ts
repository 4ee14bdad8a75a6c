import { beforeAll, describe, expect, test } from "vitest";
import type { Actor } from "../accounts/actor";
import { addComment } from "../comments/add-comment";
import { db } from "../db/client";
import { getIssueList } from "../issues/get-issue-list";
import { findIssues } from "../issues/get-issues";
import { updateIssue } from "../issues/update-issue";
import { LIMITS } from "../limits";
import { crashLog } from "../testing/crash-log";
import { seedFile, seedIssue, seedPerson, useTestTracker } from "../testing/seed";
import { findFacetValues } from "./facets";

useTestTracker();

let ada: Actor;
let mia: Actor;

const found = async (query: string) =>
  (await findIssues(mia, query, { limit: 100 })).items.map(({ number }) => number).reverse();

beforeAll(async () => {
  // The starter rules would add labels of their own.
  await db().routingRule.deleteMany();
  [ada, mia] = [await seedPerson("reporter", "ada"), await seedPerson("maintainer", "mia")];
  await seedIssue(ada, { title: "Spilling fails", body: crashLog() });
  await seedIssue(ada, {
    title: "Matrix kernel",
    body: crashLog({
      target: "gfx90a",
      rocm: "6.2.4",
      pass: "Machine Instruction Scheduler",
      message: "Cannot select: intrinsic %llvm.amdgcn.mfma.f32.16x16x16f16",
      kernel: "_Z9gemmTiledPf",
      frame: "llvm::ScheduleDAGMILive::schedule",
    }),
    facts: { llvmMajor: 19 },
  });
  await seedIssue(mia, {
    title: "Sums differ",
    body: "The totals are off. See https://example.com/repro.ll",
    facts: { targets: "gfx1100", rocmVersion: "6.10", symptom: "wrong-result", optLevel: "O0", llvmMajor: 21 },
  });
  await seedIssue(mia, { title: "A question", facts: { pass: "Brand New Pass" }, confidential: true });
  await updateIssue(mia, 1, { labels: ["crash", "good first issue"], assignees: ["mia"], milestone: "Next up" });
  await updateIssue(mia, 2, { labels: ["crash"], stateReason: "fixed", fixedIn: { rocm: "7.0.1" } });
  await updateIssue(mia, 4, { stateReason: "invalid" });
  await addComment(ada, 3, { body: "Spilling is innocent, says computeKnownBitsForTargetNode." });
  await seedFile(ada, 2, "define void @k() {\n  ret void\n}\n", { name: "kernel.ll" });
  const date = new Date("2026-03-01T23:59:59.999Z");
  // Issue 1 stays the oldest.
  await db().issue.updateMany({ where: { number: 1 }, data: { createdAt: new Date("2026-02-01") } });
  await db().issue.updateMany({ where: { number: 2 }, data: { createdAt: date, updatedAt: date, closedAt: date } });
});

test.each<[string, number[]]>([
  ["", [1, 2, 3, 4]],
  ["is:issue is:open", [1, 3]],
  ["STATE:Closed", [2, 4]],
  ["is:confidential", [4]],
  ["reason:completed", [2]],
  ['reason:"not planned"', [4]],
  ["target:GFX942", [1]],
  ["target:MI300X", [1]],
  ['target:"RX 7900 XTX"', [3]],
  ["target:gfx11*", [3]],
  ["target:gfx9*", [1, 2]],
  ["target:gfx90_*", []],
  ["target:gfx942,gfx90a", [1, 2]],
  ["family:CDNA3", [1]],
  ["gfx90a", [2]],
  ["mi300x", [1]],
  ["gfx1100", [3]],
  ['"gfx1100"', []],
  ["-gfx942", [2, 3, 4]],
  ["rocm:6.2", [2]],
  ["rocm:6.1", []],
  ["rocm:>=6.2", [1, 2, 3]],
  ["rocm:>6.4", [3]],
  ["rocm:5.7..6.2", [2]],
  ["llvm:19", [2]],
  ["llvm:>19", [3]],
  ["fixed-in:<=7.0.1", [2]],
  ["fixed-in:<7.0.1", []],
  ["-fixed-in:7", [1, 3, 4]],
  ["pass:greedy", [1]],
  ['pass:"Machine Instruction Scheduler"', [2]],
  ["pass:machine-scheduler", [2]],
  ['pass:"new pass"', [4]],
  ["pass:%", []],
  ["frame:emitPrologue", [1]],
  ["frame:FrameLower", [1]],
  ["frame:PrintStackTrace", []],
  ["frame:WinogradConv", []],
  ["function:WinogradConv", [1]],
  ["function:_Z12Winograd", [1]],
  ["function:gemm", [2]],
  ["kind:fatal-error", [1, 2]],
  ["kind:assertion", []],
  ["symptom:wrong-result", [3]],
  ["tool:LLC", [1, 2]],
  ["opt:O0", [3]],
  ["flag:-g", [1, 2]],
  ["flag:-flto", []],
  ["has:reproducer", [2]],
  ["label:crash", [1, 2]],
  ['label:crash label:"Good First Issue"', [1]],
  ["-label:crash", [3, 4]],
  ["no:assignee", [2, 3, 4]],
  ["no:target", [4]],
  ['milestone:"next up"', [1]],
  ["author:@me", [3, 4]],
  ["-author:nobody", [1, 2, 3, 4]],
  ["assignee:mia", [1]],
  ["commenter:ada", [3]],
  ["involves:ada is:open", [1, 3]],
  ["comments:>0", [3]],
  ["created:2026-03-01", [2]],
  ["updated:<2026-03-01", []],
  ["closed:2026-01-01..2026-03-01", [2]],
  ["spilled", [1, 3]],
  ["spilling in:title", [1]],
  ["spilling in:comments", [3]],
  ['"totals are off"', [3]],
  ['"off totals"', []],
  ["error: cannot select", [2]],
  ["SIFrameLowering::emitPrologue", [1]],
  ["SIFrameLowering::schedule", []],
  ["llvm.amdgcn.mfma", [2]],
  ["llvm.amdgcn.mfma.f32.16x16x16f16", [2]],
  ["KnownBitsFor", [3]],
  ["nogradCon", [1]],
  ["6.2.4", [2]],
  ["6.4", [1]],
])("%s", async (query, numbers) => {
  expect(await found(query)).toEqual(numbers);
});

test.each([
  ["gfx9422", "Did you mean gfx942?"],
  ["target:gfx90", '"gfx90" is not a GPU target or product.'],
  ["family:CDNA", "is not one of the GPU families"],
  ["kind:asertion", "Did you mean assertion?"],
  ["is:constructor", "is not one of the states"],
  ["rocm:six", "is not a value or a range"],
  ["rocm:6.2..5.7", "Did you mean 5.7..6.2?"],
  ["created:2026-02-30", "is not a value or a range"],
  ["comments:99999999999", "is not a value or a range"],
  ["-sort:created", "applies to the whole query"],
])("%s is refused", async (query, message) => {
  await expect(found(query)).rejects.toMatchObject({ code: "invalid", message: expect.stringContaining(message) });
});

test.each(["is:open label:crash", "is:open AND label:crash"])("the list for %s counts both states", async (query) => {
  expect(await getIssueList(mia, query)).toMatchObject({ items: [{ number: 1 }], counts: { open: 1, closed: 1 } });
});

test("facets count the matches", async () => {
  expect(await findFacetValues(mia, "", "label")).toEqual([
    { value: "crash", count: 2 },
    { value: "good first issue", count: 1 },
  ]);
  expect(await findFacetValues(mia, "is:open", "rocm")).toEqual([
    { value: "6.10", count: 1 },
    { value: "6.4", count: 1 },
  ]);
});

// Last in the file, since these add issues.
describe("text", () => {
  test.each([
    ["it's O'Brien's", "O'Brien's"],
    ["he wrote \"quoted 'twice'\"", String.raw`"wrote \"quoted"`],
    ["C:\\temp\\new\\", "C:\\temp\\new\\"],
    ["100% of_%them", "of_%them"],
    ["left & !right | up:* <-> down", "left&!right|up:*<->down"],
    ["nu\0lled", "null\0ed"],
    ["lone\ud800surrogate", "lone\udc00surrogate"],
    ["寄存器分配时崩溃", "分配"],
    ["Übersetzer cafe\u0301", "ÜBERSETZER café"],
    ["\u001b[31mcrim\u001b[0mson", "crimson"],
    ["$1 ?{braces}", "{braces}"],
  ])("%j is found by %j", async (body, query) => {
    const number = await seedIssue(ada, { body });
    expect(await found(query)).toEqual([number]);
  });

  test.each([
    ["distinct words", 8000, (index: number) => `w${index % 100}`],
    ["one repeated word", 255, () => "again"],
  ])("a phrase is found where an index row of %s ends", async (_, border, filler) => {
    const mark = (index: number) => `m${"abcdefghij"[Math.floor(index / 10)]}${index % 10}${"xy"[border % 2]}`;
    const marks = Array.from({ length: 80 }, (_, index) => mark(index));
    const lead = Array.from({ length: border - 20 }, (_, index) => filler(index));
    const words = [...lead, ...marks.flatMap((word, index) => [word, filler(index)])];
    const number = await seedIssue(ada, { body: words.join(" ") });
    expect(await db().searchText.count({ where: { issueNumber: number, field: "body" } })).toBe(2);
    for (const length of [3, 32, 70]) {
      for (let start = lead.length; start < lead.length + 44; start += 2) {
        expect(await found(`"${words.slice(start, start + length).join(" ")}"`)).toEqual([number]);
      }
    }
    expect(await found(`"${mark(9)} ${mark(10)}"`)).toEqual([]);
  });

  test("the end of the longest body is found", async () => {
    const end = " final words in lowerBufferFatPointers";
    const lines = Array.from({ length: 40_000 }, (_, index) => `%v${index} = add i32 %v${index + 1}, 7\n`).join("");
    const number = await seedIssue(ada, { body: lines.slice(0, LIMITS.bodyBytes - end.length) + end });
    expect([await found('"final words"'), await found("BufferFat")]).toEqual([[number], [number]]);
  });

  test("a body that is one word is found by its end", async () => {
    const number = await seedIssue(ada, { body: "needleAtTheEnd".padStart(LIMITS.bodyBytes, "abc") });
    expect(await found("needleAtTheEnd")).toEqual([number]);
  });

  test("a mangled name too long for an index key is found whole and in part", async () => {
    const name = `_ZN2ck${Array.from({ length: 80 }, (_, index) => `6Tile${index + 10}`).join("")}E`;
    const number = await seedIssue(ada, { body: `in ${name}` });
    expect([await found(name), await found("Tile426Tile43")]).toEqual([[number], [number]]);
  });
});

test("hidden symbols do not make a reader's fragment too common to find", async () => {
  const [reader, other] = [await seedPerson(), await seedPerson()];
  const body = Array.from({ length: 300 }, (_, index) => `name_${index}_xzebrax`).join(" ");
  const own = await seedIssue(reader, { body });
  const numbers = async () => (await findIssues(reader, "zebra", { limit: 5 })).items.map(({ number }) => number);
  expect(await numbers()).toEqual([own]);
  await seedIssue(other, { body: "secret_xzebrax", confidential: true });
  expect(await numbers()).toEqual([own]);
  await seedIssue(other, { body: "public_xzebrax" });
  expect(await numbers()).toEqual([]);
});
