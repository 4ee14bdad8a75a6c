import { Readable } from "node:stream";
import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { db } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import { unsafeImportRecords } from "@/lib/import/import-records";
import { readRecords } from "@/lib/import/read-file";
import { getIssuePage } from "@/lib/issues/get-issue-page";
import { countMatches } from "@/lib/search/count-matches";
import { QueryMistake } from "@/lib/search/query-mistake";
import { findMatches, prepareSearch } from "@/lib/search/search-issues";
import { TERM_KEYS } from "@/lib/search/term-help";
import { crashLog } from "@/lib/testing/crash-log";
import { AWKWARD_TEXTS, fuzzRuns, mutated } from "@/lib/testing/fuzzing";
import { ghComment, ghIssue, restComment, restIssue } from "@/lib/testing/github-records";
import { seedIssue, seedPerson, useTestTracker } from "@/lib/testing/seed";

useTestTracker();

let admin: Awaited<ReturnType<typeof seedPerson>>;
beforeAll(async () => {
  admin = await seedPerson("admin");
  await seedIssue(admin, { body: crashLog() });
});

const awkward = fc.constantFrom(...AWKWARD_TEXTS);
const LONG = ["a".repeat(5000), "İ".repeat(300), "😀".repeat(300), `a${"😀".repeat(300)}`];

const VALUES = [
  ...["open", "title", "relevance", "updated-asc", "@me", "gfx942", "gfx9*", "MI300X", "cdna3", "greedy", "-O2"],
  ...["6.2", ">=19", "5.7..6.1", "*..9999.9999", "2026-03-01", ">9999-12-31", "999999999", "emitPrologue", "#1"],
];
const value = fc.oneof(
  { arbitrary: fc.constantFrom(...VALUES), weight: 2 },
  mutated(VALUES, awkward).map((text) => text.slice(0, 150)),
  fc.array(awkward, { minLength: 1, maxLength: 3 }).map((pieces) => `"a${pieces.join("")}"`),
  fc.string({ unit: "binary", minLength: 1, maxLength: 6 }),
);
const { query } = fc.letrec<{ query: string }>((tie) => ({
  query: fc.oneof(
    { maxDepth: 2 },
    fc.oneof(
      value,
      fc
        .tuple(fc.constantFrom(...TERM_KEYS), fc.array(value, { minLength: 1, maxLength: 2 }))
        .map((term) => term.join(":")),
    ),
    tie("query").map((inner) => `-(${inner})`),
    fc.tuple(tie("query"), fc.constantFrom(" ", " OR ", " AND ", ""), tie("query")).map((parts) => parts.join("")),
  ),
}));

test("any query runs, and counts what it lists, or has a mistake inside it", async () => {
  let run = 0;
  await fc.assert(
    fc.asyncProperty(query, async (text) => {
      const search = await prepareSearch(admin, text).catch((error) => {
        if (!(error instanceof QueryMistake)) throw error;
        expect(0 <= error.span.start && error.span.start < error.span.end && error.span.end <= text.length).toBe(true);
      });
      if (!search) return;
      const { items } = await findMatches(search, Prisma.sql`i.number`, { limit: 100 });
      const { open, closed } = await countMatches(search);
      expect(items).toHaveLength(open + closed);
      run++;
    }),
    fuzzRuns(150),
  );
  expect(run).toBeGreaterThan(40);
});

const recordsIn = (repo: string) => [
  ghIssue(repo, 1, {
    body: crashLog(),
    state: "CLOSED",
    closedAt: "2024-03-02T10:00:00Z",
    labels: [{ name: "crash", color: "ff0000", description: "It stops" }, "other"],
    assignees: [{ login: "ada-example", id: "MDQ6VXNlcjEy" }],
    milestone: { title: "Next" },
    comments: [ghComment(1, "Fails on gfx90a with ROCm 6.2."), ghComment(2, "Thanks.")],
  }),
  ghIssue(repo, 2, {
    state: "CLOSED",
    closeReason: "fixed",
    confidential: true,
    locked: true,
    duplicateOf: `https://github.com/${repo}/issues/1`,
    fixedIn: { rocm: "6.4.1", llvm: "19", commit: "abc1234" },
    corrections: { targets: ["gfx90a"], rocmVersion: "6.2.0", llvmMajor: 19, pass: "greedy", function: "_Z1fv" },
    links: ["https://example.com/a"],
  }),
  restIssue(`https://github.com/${repo}`, 1, { comments: 3, repository: { private: true } }),
  restComment(`https://github.com/${repo}`, 1, 7),
];

const placesIn = (holder): [object, string][] =>
  Object.entries(holder).flatMap(([key, inner]) => [
    [holder, key],
    ...(Object(inner) === inner ? placesIn(inner) : []),
  ]);

const ODD_VALUES = [
  undefined,
  null,
  true,
  0,
  -1,
  1.5,
  2 ** 31,
  2 ** 53 - 1,
  1e300,
  [],
  [[]],
  [null],
  {},
  { toString: 1 },
];
const ODD_TIMES = [
  "0000-01-01T00:00:00Z",
  "9999-12-31T23:59:59-23:59",
  "2024-02-30T00:00:00Z",
  "1970-01-01T00:00:00.001Z",
];
const change = fc.record({
  place: fc.nat(1000),
  // Null replaces the value. A number puts the odd text into it there, or doubles a list.
  at: fc.option(fc.nat(80), { freq: 2 }),
  odd: fc.constantFrom<unknown>(...ODD_VALUES, ...ODD_TIMES, ...AWKWARD_TEXTS, ...LONG),
});
const damage = fc.noBias(fc.record({ record: fc.nat(3), changes: fc.array(change, { minLength: 1, maxLength: 2 }) }));

let repos = 0;

/** A sound issue of a new repository, and a damaged record about it. */
function damaged({ record, changes }): [string, string] {
  const records = recordsIn(`fuzz/repo-${++repos}`);
  const sound = JSON.stringify(records[record === 1 ? 1 : 0]);
  for (const { place, at, odd } of changes) {
    const places = placesIn(records[record]);
    const [holder, key] = places[place % places.length];
    const old = holder[key];
    if (at !== null && Array.isArray(old)) holder[key] = [...old, ...old];
    else if (at !== null && typeof old === "string" && typeof odd === "string")
      holder[key] = old.slice(0, at) + odd + old.slice(at);
    else holder[key] = structuredClone(odd);
  }
  return [sound, JSON.stringify(records[record])];
}

const readText = (text: string) => readRecords("a.json", Readable.from([Buffer.from(text)]));
const importText = (text: string) => unsafeImportRecords(readText(text));

/** A digest of every table that an import writes to. */
async function contents() {
  const tables = "issues reports comments events revisions labels issue_labels milestones users assignments sightings";
  const rows = [...tables.split(" "), "imported_issues", "waiting_comments", "tracker"].map(
    (table) => `(SELECT md5(string_agg(t::text, '' ORDER BY t::text)) FROM ${table} t) AS ${table}`,
  );
  return db().$queryRawUnsafe(`SELECT ${rows}`);
}

test("a damaged record is imported once, or is named and changes nothing", async () => {
  const outcomes = new Set();
  await fc.assert(
    fc.asyncProperty(damage, fc.boolean(), async (harm, isUpdate) => {
      const [sound, text] = damaged(harm);
      if (isUpdate) await importText(sound);
      let before = await contents();
      const { faults } = await importText(text);
      outcomes.add(faults);
      if (faults === 0) {
        before = await contents();
        await importText(text);
      }
      expect(await contents()).toEqual(before);
    }),
    fuzzRuns(8),
  );
  expect(outcomes).toEqual(new Set([0, 1]));
});

test("among many damaged records, each is stored with a page that opens, or is named", async () => {
  const { seed, numRuns } = fuzzRuns(1);
  for (let round = 0; round < numRuns; round++) {
    const records = fc.sample(damage, { seed: seed * 1000 + round, numRuns: 80 }).map(damaged);
    const lines = records.flatMap((pair, index) => (index % 4 === 0 ? pair : pair[1]));
    const before = await db().issue.count();
    await importText(lines.join("\n"));

    const addresses = new Set<string>();
    for await (const record of readText(lines.join("\n"))) {
      if (record.type === "issue") addresses.add(record.issue.address.key);
    }
    const stored = await db().importedIssue.findMany({ where: { address: { in: [...addresses] } } });
    expect(stored).toHaveLength(addresses.size);
    expect(stored.length).toBeGreaterThan(20);
    expect(await db().issue.count()).toBeLessThanOrEqual(before + stored.length);
    for (const { issueNumber } of stored) expect((await getIssuePage(admin, issueNumber)).issue.title).not.toBe("");
  }
});
