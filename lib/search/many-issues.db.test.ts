import { beforeAll, expect, test, vi } from "vitest";
import { db } from "../db/client";
import { Prisma } from "../db/generated/client";
import { findIssues } from "../issues/get-issues";
import { LIMITS } from "../limits";
import { seedPerson, useTestTracker } from "../testing/seed";
import { countMatches } from "./count-matches";
import { findFacets } from "./facets";
import { findMatches, prepareSearch } from "./search-issues";

useTestTracker({ isPublic: true });

const CAP = LIMITS.countedIssues;
const count = async (query) => countMatches(await prepareSearch(null, query));

beforeAll(async () => {
  const { id } = await seedPerson();
  await db().$executeRaw`
    INSERT INTO issues (number, title, author_id, state, kind)
    SELECT n, '', ${id}::int, CASE WHEN n <= 7 THEN 'closed' ELSE 'open' END::issue_state, 'signal'
    FROM generate_series(1, ${CAP + 10}::int) n`;
  await db().$executeRaw`
    INSERT INTO search_texts (issue_number, field, words)
    SELECT number, 'title', CASE WHEN number % 10 = 0 THEN 'the:1 spill:2' ELSE 'the:1' END::tsvector FROM issues`;
  await db().$executeRaw`ANALYZE`;
});

test("counts are exact, unless a word is in nearly every issue", async () => {
  expect(await count("")).toEqual({ open: CAP + 3, closed: 7, cap: null });
  expect(await count("spill")).toEqual({ open: CAP / 10 + 1, closed: 0, cap: null });
  expect(await count("the")).toEqual({ open: CAP, closed: 7, cap: CAP });
  expect(await count("spill OR is:closed")).toEqual({ open: CAP / 10 + 1, closed: 7, cap: CAP });
  expect(await findIssues(null, "the", { limit: 1 })).toMatchObject({ total: CAP + 7, isCapped: true });
  expect(await findIssues(null, "the is:closed", { limit: 1 })).toMatchObject({ total: 7, isCapped: false });
});

test("facets say when they have not counted every match", async () => {
  const kinds = (query) => findFacets(null, query, ["kind"]);
  expect(await kinds("")).toEqual({ values: { kind: [{ value: "signal", count: CAP }] }, isCapped: true });
  expect(await kinds("spill")).toEqual({
    values: { kind: [{ value: "signal", count: CAP / 10 + 1 }] },
    isCapped: false,
  });
});

test("paging by relevance crosses from the ranked matches to the rest, and back", async () => {
  const search = await prepareSearch(null, "spill sort:relevance");
  const pages = [];
  do pages.push(await findMatches(search, Prisma.sql`i.number`, { limit: 100, cursor: pages.at(-1)?.next }));
  while (pages.at(-1).next);
  expect(pages.flatMap(({ items }) => items.map(({ number }) => number))).toEqual(
    Array.from({ length: CAP / 10 + 1 }, (_, index) => CAP + 10 - 10 * index),
  );
  const back = await findMatches(search, Prisma.sql`i.number`, { limit: 100, cursor: pages.at(-1).previous });
  expect(back.items).toEqual(pages.at(-2).items);
});

test("a very large tracker caps every count", async () => {
  await db()
    .$executeRaw`UPDATE pg_class SET reltuples = ${LIMITS.fullyCountedIssues * 2} WHERE oid = 'issues'::regclass`;
  vi.setSystemTime(Date.now() + 60_000);
  expect(await count("")).toEqual({ open: CAP, closed: 7, cap: CAP });
  vi.useRealTimers();
});
