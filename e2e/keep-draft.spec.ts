import { expect } from "@playwright/test";
import { alert, button, field, link } from "./fixtures/locators";
import { IR, REPORT } from "./fixtures/samples";
import { attachFile, confirm, sendAccountForm, submitIssue } from "./fixtures/steps";
import { test } from "./fixtures/test";
import { whenLive } from "./fixtures/watch-pages";

test.beforeEach(async ({ page, actAs, reporter }) => {
  await actAs(reporter);
  await page.goto("/issues/new");
  await whenLive(page);
  await field(page, "Report").fill(REPORT);
  await field(page, "Title").fill("Stencil stops llc");
});

test("a draft survives a reload, and is gone once it is filed", async ({ page }) => {
  await attachFile(page, "stencil.ll", IR);
  await field(page, "Private").check();
  await field(page, "Confidential").check();
  await page.reload();
  await expect(field(page, "Report")).toHaveValue(REPORT);
  await expect(field(page, "Title")).toHaveValue("Stencil stops llc");
  await expect(field(page, "Confidential")).toBeChecked();
  await submitIssue(page);
  await expect(page.getByRole("list", { name: "Attachments" })).toContainText(/stencil\.ll.*Private/);

  await page.goto("/issues/new");
  await button(page, "Preview").click();
  await expect(page.getByText("Nothing to preview.")).toBeVisible();
});

test("the next person at the browser does not get the draft", async ({ page, actAs, maintainer }) => {
  await actAs(maintainer);
  await page.reload();
  await button(page, "Preview").click();
  await expect(page.getByText("Nothing to preview.")).toBeVisible();
});

test("signing out asks first, and then leaves nothing of a draft in the browser", async ({
  page,
  context,
  reporter,
}) => {
  const tab = await context.newPage();
  await tab.goto("/issues/new");
  await whenLive(tab);
  const stored = () => page.evaluate(() => JSON.stringify(localStorage));
  await expect.poll(stored).toContain("Stencil stops llc");
  await button(page, `Account of ${reporter.login}`).click();
  await confirm(button(page, "Sign out"), "Cancel");
  expect(await stored()).toContain("Stencil stops llc");
  await confirm(button(page, "Sign out"), "Discard and sign out");
  for (const each of [page, tab]) await each.waitForURL("/sign-in");
  expect(await stored()).toBe("{}");
});

test("a draft that was emptied is not kept", async ({ page }) => {
  const slots = () => page.evaluate(() => localStorage.length);
  await expect.poll(slots).toBe(1);
  for (const name of ["Report", "Title"]) await field(page, name).clear();
  await expect.poll(slots).toBe(0);
});

test("a draft survives the end of the session", async ({ page, context, actAs, reporter }) => {
  await actAs(null);
  await button(page, "Submit issue").click();
  const [tab] = await Promise.all([context.waitForEvent("page"), link(alert(page), "Sign in in a new tab").click()]);
  await sendAccountForm(tab, "Sign in", reporter.login);
  await tab.waitForURL("/issues");
  await tab.close();
  await submitIssue(page);
  await expect(page.getByRole("article")).toContainText("The stencil kernel no longer compiles.");
});

test("a submit whose answer is lost keeps the draft, and a second one files nothing twice", async ({
  page,
  reporter,
}) => {
  await page.route("/issues/new", async (route) => {
    await route.fetch();
    await route.abort();
  });
  await button(page, "Submit issue").click();
  await expect(alert(page)).toContainText("The server did not answer.");
  await expect(field(page, "Report")).toHaveValue(REPORT);
  await page.unrouteAll({ behavior: "wait" });
  await submitIssue(page);
  expect(await reporter.api("GET", "/issues?q=author:@me")).toMatchObject({ total: 1 });
});
