import { expect, test } from "vitest";
import { addComment } from "@/lib/comments/add-comment";
import { db } from "@/lib/db/client";
import { updateIssue } from "@/lib/issues/update-issue";
import { ghComment, ghIssue, importJson } from "@/lib/testing/github-records";
import { seedIssue, seedPerson, useTestTracker } from "@/lib/testing/seed";
import { unsafeExportRecords } from "./export-records";

useTestTracker();

async function exported() {
  const records = [];
  for await (const record of unsafeExportRecords()) records.push(record);
  return records;
}

test("an export changes nothing in its own tracker, and rebuilds an empty one", async () => {
  const admin = await seedPerson("admin");
  await seedIssue(admin, {
    confidential: true,
    labels: ["hip"],
    assignees: [admin.login],
    facts: { targets: ["gfx942"] },
  });
  await importJson([
    ghIssue("acme/cc", 1, { author: { login: "mona-example", id: 5 }, comments: [ghComment(1, "One")] }),
  ]);
  await addComment(admin, 2, { body: "Written here" });
  await updateIssue(admin, 1, { duplicateOf: 2, milestone: "7.0", links: ["https://bugs.example.com/7"] });
  await updateIssue(admin, 2, { stateReason: "not-reproducible", fixedIn: { rocm: "6.4.1" }, locked: true });
  const records = await exported();
  expect(records).toMatchObject([
    {
      number: 1,
      confidential: true,
      duplicateOf: "https://github.com/acme/cc/issues/1",
      links: ["https://bugs.example.com/7"],
      corrections: { targets: ["gfx942"] },
    },
    { number: 2, state: "CLOSED", stateReason: "NOT_PLANNED", comments: [{ native: false }, { native: true }] },
  ]);
  expect(await importJson(records)).toMatchObject({ touched: new Set(), faults: 0 });

  await db().$executeRaw`TRUNCATE issues, imported_issues CASCADE`;
  expect(await importJson(records)).toMatchObject({ added: 2, renumbered: 0 });
  expect(await exported()).toEqual(records);
});
