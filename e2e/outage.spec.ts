import { expect } from "@playwright/test";
import { makeTemporaryFolder, removeFolder } from "@/lib/testing/temporary-folder";
import type { FaultyDatabase } from "@/tests/faults/faulty-database";
import { createCluster, NO_POSTGRES } from "@/tests/faults/postgres-cluster";
import { alert, button, field, heading } from "./fixtures/locators";
import { REPORT } from "./fixtures/samples";
import { startSite } from "./fixtures/site";
import { submitIssue } from "./fixtures/steps";
import { test as base } from "./fixtures/test";
import { whenLive } from "./fixtures/watch-pages";

const UNREACHABLE = "The database cannot be reached.";

const test = base.extend<{ database: FaultyDatabase }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  database: async ({}, use) => {
    const folder = makeTemporaryFolder();
    const database = await createCluster(folder);
    await use(database);
    await database.stop("immediate");
    removeFolder(folder);
  },
  site: async ({ database }, use) => {
    const site = await startSite(database.env);
    await site.setPublic(true);
    await use(site);
    await site.stop();
  },
});

test.skip(NO_POSTGRES !== null, NO_POSTGRES ?? "");
test.skip(process.env.ICEBOX_TEST_CLUSTER === "1", "A cluster of servers chooses its own database.");

test("while the database is away, pages say so and typed text is kept", async ({
  page,
  context,
  actAs,
  reporter,
  database,
}) => {
  await actAs(reporter);
  await page.goto((await reporter.file()).path);
  await whenLive(page);
  await field(page, "Comment").fill("It fails at -O1 too.");
  const filing = await context.newPage();
  await filing.goto("/issues/new");
  await whenLive(filing);

  await database.stop("fast");
  await field(filing, "Report").fill(REPORT);
  await field(filing, "Title").fill("Stencil stops llc");
  await button(filing, "Submit issue").click();
  await expect(alert(filing)).toContainText(UNREACHABLE);
  await expect(field(filing, "Report")).toHaveValue(REPORT);
  await button(page, "Comment").click();
  await expect(alert(page)).toContainText(UNREACHABLE);
  await expect(field(page, "Comment")).toHaveValue("It fails at -O1 too.");
  await page.reload();
  await expect(heading(page)).toHaveText("This page could not be shown");
  await expect(alert(page)).toContainText(UNREACHABLE);

  await database.revive();
  // By keyboard, since clicks wait for a mark that Next leaves off its error page.
  await button(page, "Try again").press("Enter");
  await expect(field(page, "Comment")).toHaveValue("It fails at -O1 too.");
  await button(page, "Comment").click();
  await expect(page.getByRole("article").nth(1)).toContainText("It fails at -O1 too.");
  await submitIssue(filing);
  await expect(filing.getByRole("article")).toContainText("The stencil kernel no longer compiles.");
});
