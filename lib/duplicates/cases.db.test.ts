import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { initialiseTracker } from "@/lib/accounts/tracker";
import { addUser } from "@/lib/accounts/users";
import { db } from "@/lib/db/client";
import { createIssue } from "@/lib/issues/create-issue";
import { useTestDatabase } from "@/lib/testing/database";
import { suggestForText } from "@/lib/testing/suggest-for-text";
import { unindexProfile } from "./index-profiles";

useTestDatabase();

function readCases(folder) {
  const url = new URL(`../analysis/cases/${folder}/`, import.meta.url);
  const read = (file) => readFileSync(new URL(file, url), "utf8");
  const shuffled = ({ name }) => createHash("sha256").update(name).digest("hex");
  return readdirSync(url)
    .filter((file) => file.endsWith(".txt"))
    .map((file) => file.slice(0, -4))
    .map((name) => ({ name, text: read(`${name}.txt`), bug: JSON.parse(read(`${name}.json`)).bug }))
    .filter(({ bug }) => bug)
    .sort((a, b) => shuffled(a).localeCompare(shuffled(b)));
}

/** Matches each case against those filed before it, and leaves the tracker empty. */
async function fileInTurn(admin, folder) {
  const bugs = new Map();
  const results = [];
  for (const { name, text, bug } of readCases(folder)) {
    const matches = await suggestForText(admin, text);
    const isTwin = ({ number }) => bugs.get(number) === bug;
    const claims = matches.filter(({ match }) => match === "same-crash");
    results.push({
      name,
      isRepeat: [...bugs.values()].includes(bug),
      isFound: matches.slice(0, 3).some(isTwin),
      isClaimed: claims.some(isTwin),
      isFalselyClaimed: !claims.every(isTwin),
    });
    const { number } = await createIssue(admin, { title: text.trim().split("\n")[0].slice(0, 200), body: text });
    bugs.set(number, bug);
  }
  for (const number of bugs.keys()) await unindexProfile(db(), number);
  await db().issue.deleteMany();
  await db().tracker.updateMany({ data: { lastIssueNumber: 0 } });
  return results;
}

test("repeats among the cases are found and claimed, and nothing else is claimed", { timeout: 180_000 }, async () => {
  await initialiseTracker();
  const admin = await addUser({ login: "admin", role: "admin" });
  const results = [...(await fileInTurn(admin, "reports")), ...(await fileInTurn(admin, "dumps"))];
  const repeats = results.filter(({ isRepeat }) => isRepeat);
  expect(repeats.filter(({ isFound }) => isFound).length / repeats.length).toBeGreaterThanOrEqual(0.95);
  expect(repeats.filter(({ isClaimed }) => isClaimed).length / repeats.length).toBeGreaterThanOrEqual(0.85);
  expect(results.filter(({ isFalselyClaimed }) => isFalselyClaimed)).toEqual([]);
  expect(await db().matchTerm.count()).toBe(0);
});
