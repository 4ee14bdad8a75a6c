import { expect, test } from "vitest";
import { countMatches } from "@/lib/search/count-matches";
import { prepareSearch } from "../search/search-issues";
import { addSighting } from "../sightings/change-sightings";
import { seedIssue, seedPerson, useTestTracker } from "../testing/seed";
import { getRelease } from "./get-release";

useTestTracker();

test("an issue is listed without a GPU only if none is named for that release", async () => {
  const person = await seedPerson();
  const [named, unnamed] = [await seedIssue(person), await seedIssue(person)];
  for (const number of [named, unnamed]) await addSighting(person, number, { outcome: "fails", rocmVersion: "6.4.1" });
  await addSighting(person, named, { outcome: "fails", target: ["gfx942"], rocmVersion: "6.4.2" });
  await addSighting(person, unnamed, { outcome: "fails", target: ["gfx942"], rocmVersion: "7.0.0" });

  expect((await getRelease(person, "6.4")).broken).toMatchObject([
    { target: "gfx942", issues: [{ number: named }] },
    { target: null, issues: [{ number: unnamed }] },
  ]);
  expect((await countMatches(await prepareSearch(person, "rocm:6.4 -(rocm:6.4 target:*)"))).open).toBe(1);
});
