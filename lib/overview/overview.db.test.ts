import { beforeAll, describe, expect, test } from "vitest";
import { countMatches } from "@/lib/search/count-matches";
import type { Viewer } from "../accounts/actor";
import { db } from "../db/client";
import { reanalyzeSome } from "../facts/reanalyze";
import { updateIssue } from "../issues/update-issue";
import { prepareSearch } from "../search/search-issues";
import { addSighting } from "../sightings/change-sightings";
import { crashLog } from "../testing/crash-log";
import { seedFile, seedIssue, seedPerson, useTestTracker } from "../testing/seed";
import { getOverview } from "./get-overview";
import { getTarget, listFamilies } from "./get-targets";

useTestTracker({ isPublic: true });

const NOW = new Date("2026-03-15T12:00:00Z");
const viewers: Record<string, Viewer> = { visitor: null };

beforeAll(async () => {
  const [reporter, other, maintainer] = [await seedPerson(), await seedPerson(), await seedPerson("maintainer")];
  Object.assign(viewers, { reporter, maintainer });
  const file = (details = {}, fields = {}, author = other) => seedIssue(author, { body: crashLog(details), ...fields });
  const closeAs = (number: number, duplicateOf: number) =>
    updateIssue(maintainer, number, { stateReason: "duplicate", duplicateOf });

  const first = await file();
  for (const rocmVersion of ["6.4.2", "7.0.0"])
    await addSighting(other, first, { outcome: "fails", target: ["gfx942"], rocmVersion });
  await addSighting(other, first, { outcome: "works", target: ["gfx906"], rocmVersion: "6.4.1" });
  await addSighting(other, first, { outcome: "fails", target: ["gfx908"] });
  await db().sighting.updateMany({ where: { target: "gfx908" }, data: { dismissed: true } });
  await seedFile(other, first, crashLog({ target: "gfx950" }), { private: true });
  await reanalyzeSome();

  await file({}, { confidential: true }, reporter);
  await file({ target: "gfx1201", pass: "Secret Pass", message: "a secret" }, { confidential: true });
  await file({ target: "gfx90a", pass: "Lane Folder", message: "lanes overlap" });
  await file({ target: "gfx90a", pass: "Late Lane Folder", message: "lanes are gone" });
  const [repeat, carried] = [await file(), await file({ message: "carried along" })];
  await closeAs(carried, repeat);
  await closeAs(repeat, first);
  await closeAs(await file({ message: "a secret repeat" }, { confidential: true }), first);

  await db().$executeRaw`
    UPDATE issues SET closed_at = CASE WHEN state = 'closed' THEN '2026-03-01T00:00:00Z'::timestamptz END,
      created_at = CASE WHEN number = ${first} THEN '2025-03-31T23:59:59.999Z' ELSE '2026-02-28T23:59:59.999Z' END::timestamptz`;
});

const counts = (tallies: { name: string; count: number }[]) =>
  Object.fromEntries(tallies.map(({ name, count }) => [name, count]));

describe.each([
  { role: "maintainer", targets: { gfx942: 2, gfx90a: 2, gfx950: 1, gfx1201: 1 }, signatures: 5, opened: 7, closed: 3 },
  { role: "reporter", targets: { gfx942: 2, gfx90a: 2 }, signatures: 4, opened: 5, closed: 2 },
  { role: "visitor", targets: { gfx942: 1, gfx90a: 2 }, signatures: 4, opened: 4, closed: 2 },
])("as a $role", ({ role, ...expected }) => {
  test("each number is what its search finds", async () => {
    const viewer = viewers[role] ?? null;
    const { targets, passes, signatures, months } = await getOverview(viewer, NOW);
    const pages = await Promise.all(["gfx942", "gfx90a", "gfx950"].map((id) => getTarget(viewer, id)));
    const tallies = [
      ...targets.flatMap((target) => [target, ...target.releases]),
      ...passes,
      ...signatures,
      ...months.flatMap(({ opened, closed }) => [opened, closed]),
      ...pages.flatMap((page) => [...page.releases, ...page.passes]),
      ...(await listFamilies(viewer)).flatMap((family) => family.targets),
    ];
    for (const { query, count } of tallies) {
      const { open, closed } = await countMatches(await prepareSearch(viewer, query));
      expect(count, query).toBe(open + closed);
    }
  });

  test("the charts hold what may be seen, and no more", async () => {
    const overview = await getOverview(viewers[role] ?? null, NOW);
    expect(counts(overview.targets)).toEqual(expected.targets);
    expect(counts(overview.passes)).toMatchObject({ "Lane Folder": 1, "Late Lane Folder": 1 });
    expect(overview.signatures).toHaveLength(expected.signatures);
    expect(overview.months.map(({ opened }) => opened.count)).toEqual([...Array(10).fill(0), expected.opened, 0]);
    expect(overview.months.at(-1)?.closed.count).toBe(expected.closed);
    expect(/secret/i.test(JSON.stringify(overview))).toBe(role === "maintainer");
  });
});

test.each(["MI300X", "Instinct MI300X", "GFX942", "gfx942:xnack-"])("%s names gfx942", async (name) => {
  expect(await getTarget(null, name)).toMatchObject({ id: "gfx942", family: "CDNA3" });
});

test("a name that is no GPU is not found", async () => {
  await expect(getTarget(null, "toaster")).rejects.toMatchObject({ code: "not-found" });
});
