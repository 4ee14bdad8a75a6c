import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { countMatches } from "@/lib/search/count-matches";
import type { Actor, Viewer } from "../accounts/actor";
import { rocmKey } from "../catalog/rocm-versions";
import { db } from "../db/client";
import { Prisma } from "../db/generated/client";
import { updateIssue } from "../issues/update-issue";
import { seedIssue, seedPerson, useTestTracker } from "../testing/seed";
import { findMatches, prepareSearch } from "./search-issues";
import { SORTS } from "./sorts";

useTestTracker({ isPublic: true });

const TARGETS = ["gfx90a", "gfx942", "gfx1100"];
const VERSIONS = ["5.7.1", "6.2.0", "6.2.4", "6.10.0"];
const LABELS = ["red", "green", "blue"];
const WORDS = ["apple", "pear", "plum"];

const maybe = <Value>(...values: Value[]) => fc.constantFrom<Value | null>(null, ...values);

const ISSUES = fc
  .sample(
    fc.record({
      words: fc.shuffledSubarray(WORDS),
      labels: fc.subarray(LABELS),
      closed: fc.boolean(),
      confidential: fc.constantFrom(false, false, true),
      kind: maybe("assertion", "signal"),
      milestone: maybe("soon"),
      comment_count: fc.nat(2),
      updated_at: fc.nat(3),
      created_at: fc.nat(3),
      sightings: fc.array(
        fc.record({
          outcome: fc.constantFrom("fails" as const, "fails" as const, "works" as const),
          target: maybe(...TARGETS),
          rocmVersion: maybe(...VERSIONS),
        }),
        { maxLength: 4 },
      ),
    }),
    { seed: 1, numRuns: 40 },
  )
  .map((issue, index) => ({ ...issue, number: index + 1 }));

type Issue = (typeof ISSUES)[number];
type Sighting = Issue["sightings"][number];
type Clause = { text: string; holds(issue: Issue): boolean };
type SightingClause = { text: string; holds(sighting: Sighting): boolean };

let maintainer: Actor;

beforeAll(async () => {
  maintainer = await seedPerson("maintainer");
  for (const { words, labels, confidential, milestone, kind, sightings, ...issue } of ISSUES) {
    const fields = { body: words.join(" "), labels, confidential, milestone, facts: { kind } };
    const number = await seedIssue(maintainer, fields);
    if (issue.closed) await updateIssue(maintainer, number, { state: "closed" });
    await db().sighting.createMany({
      data: sightings.map((seen) => ({
        ...seen,
        issueNumber: number,
        source: "entered" as const,
        authorId: maintainer.id,
        rocmKey: rocmKey(seen.rocmVersion ?? ""),
      })),
    });
    await db().issue.updateMany({
      where: { number },
      data: {
        commentCount: issue.comment_count,
        createdAt: new Date(1_700_000_000_000 + issue.created_at),
        updatedAt: new Date(1_800_000_000_000 + issue.updated_at),
      },
    });
  }
});

const onTargets = (text: string, ...targets: string[]): SightingClause => ({
  text,
  holds: ({ target }) => targets.includes(target ?? ""),
});
const onVersions = (text: string, ...versions: string[]): SightingClause => ({
  text,
  holds: ({ rocmVersion }) => versions.includes(rocmVersion ?? ""),
});

const place = fc.constantFrom(
  onTargets("gfx90a", "gfx90a"),
  onTargets("target:MI300X", "gfx942"),
  onTargets("target:gfx9*", "gfx90a", "gfx942"),
  onTargets("family:RDNA3", "gfx1100"),
  onTargets("target:gfx942,gfx1100", "gfx942", "gfx1100"),
  onTargets("(gfx90a OR gfx1100)", "gfx90a", "gfx1100"),
);
const version = fc.constantFrom(
  onVersions("rocm:6.2", "6.2.0", "6.2.4"),
  onVersions("rocm:>6.2", "6.10.0"),
  onVersions("rocm:<=6.2.0", "5.7.1", "6.2.0"),
  onVersions("rocm:6.2.4..7", "6.2.4", "6.10.0"),
  onVersions("rocm:5,6.10", "5.7.1", "6.10.0"),
);

const failsWhere = (clauses: SightingClause[]): Clause => ({
  text: clauses.map(({ text }) => text).join(" "),
  holds: ({ sightings }) =>
    sightings.some((seen) => seen.outcome === "fails" && clauses.every(({ holds }) => holds(seen))),
});
const sighting = fc
  .oneof(fc.tuple(place), fc.tuple(version), fc.tuple(place, version), fc.tuple(version, place))
  .map(failsWhere);

const plain = fc.oneof(
  fc.subarray(LABELS, { minLength: 1 }).map(
    (names): Clause => ({
      text: `label:${names}`,
      holds: ({ labels }) => names.some((name) => labels.includes(name)),
    }),
  ),
  fc.shuffledSubarray(WORDS, { minLength: 1, maxLength: 2 }).map(
    (phrase): Clause => ({
      text: `"${phrase.join(" ")}"`,
      holds: ({ words }) => words.join().includes(phrase.join()),
    }),
  ),
  fc.constantFrom<Clause>(
    { text: "is:open", holds: ({ closed }) => !closed },
    { text: "reason:fixed", holds: ({ closed }) => closed },
    { text: "kind:assertion", holds: ({ kind }) => kind === "assertion" },
    { text: "kind:assertion,signal", holds: ({ kind }) => kind !== null },
    { text: "milestone:soon", holds: ({ milestone }) => milestone !== null },
    { text: "no:label", holds: ({ labels }) => labels.length === 0 },
    { text: "comments:>=1", holds: ({ comment_count }) => comment_count >= 1 },
  ),
);

const not = ({ text, holds }: Clause): Clause => ({ text: `-(${text})`, holds: (issue) => !holds(issue) });
const all = (parts: Clause[]): Clause => ({
  text: parts.map(({ text }) => text).join(" "),
  holds: (issue) => parts.every(({ holds }) => holds(issue)),
});
const any = (parts: Clause[]): Clause => ({
  text: `(${parts.map(({ text }) => text).join(" OR ")})`,
  holds: (issue) => parts.some(({ holds }) => holds(issue)),
});

/** Sighting terms that stand side by side are made together, since their meaning depends on each other. */
function queries(depth: number): fc.Arbitrary<Clause> {
  if (depth === 0) return fc.oneof(plain, sighting);
  const inner = queries(depth - 1);
  const neighbour = fc.oneof(plain, inner.map(not), fc.tuple(inner, plain).map(any));
  return fc.oneof(inner, inner.map(not), fc.tuple(inner, inner).map(any), fc.tuple(inner, neighbour).map(all));
}

const NUMBER = Prisma.sql`i.number`;
const numbersOf = (issues: { number: number }[]) => issues.map(({ number }) => number);

test("the database finds what a plain filter finds", async () => {
  await fc.assert(
    fc.asyncProperty(queries(3), fc.constantFrom<Viewer>(null, maintainer), async ({ text, holds }, viewer) => {
      const expected = ISSUES.filter((issue) => holds(issue) && (viewer || !issue.confidential))
        .sort((a, b) => a.created_at - b.created_at)
        .reverse();
      const closed = expected.filter((issue) => issue.closed).length;
      const search = await prepareSearch(viewer, text);
      expect(numbersOf((await findMatches(search, NUMBER, { limit: 100 })).items), text).toEqual(numbersOf(expected));
      expect(await countMatches(search), text).toEqual({ open: expected.length - closed, closed, cap: null });
    }),
    { seed: 2, numRuns: 300 },
  );
});

test.each(Object.entries(SORTS))("paging by %s gives each issue once, both ways", async (name, { by, descending }) => {
  const ascending = ISSUES.filter(({ confidential }) => !confidential).sort((a, b) => a[by] - b[by]);
  const search = await prepareSearch(null, `sort:${name}`);
  for (const limit of [1, 7, ascending.length]) {
    const load = (cursor?: string) => findMatches(search, NUMBER, { limit, cursor });
    let page = await load();
    const forwards = [page];
    while (page.next && forwards.length <= ISSUES.length) {
      page = await load(page.next);
      forwards.push(page);
    }
    const backwards = [page];
    while (page.previous && backwards.length <= ISSUES.length) {
      page = await load(page.previous);
      backwards.unshift(page);
    }
    expect(forwards.flatMap(({ items }) => numbersOf(items))).toEqual(
      numbersOf(descending ? ascending.toReversed() : ascending),
    );
    expect(backwards).toEqual(forwards);
  }
});
