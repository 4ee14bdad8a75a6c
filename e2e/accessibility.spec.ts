import { expect, type Page } from "@playwright/test";
import { checkAccessibility as check } from "./fixtures/accessibility";
import { button, field, region } from "./fixtures/locators";
import { IR, PNG, REPORT, SECRET } from "./fixtures/samples";
import { unique } from "./fixtures/site";
import { attachFile } from "./fixtures/steps";
import { test } from "./fixtures/test";

async function checkPages(page: Page, paths: string[]) {
  for (const path of paths) {
    await page.goto(path);
    await check(page, path);
  }
}

async function checkDialogs(page: Page, openers: string[]) {
  for (const name of openers) {
    await button(page, name).first().click();
    await expect(page.getByRole("dialog")).not.toContainText("Loading…");
    await check(page, name);
    await page.keyboard.press("Escape");
  }
}

test("the pages of a visitor", async ({ page, site, reporter }) => {
  const reset = (await site.cli(["user", "reset-password", reporter.login])).stdout.trim();
  await checkPages(page, ["/sign-in?error=disabled", "/sign-up", reset, "/setup/spent", "/nowhere"]);
});

test("the API reference and a new token", async ({ page, actAs, reporter }) => {
  await actAs(reporter);
  await page.goto("/api-reference");
  await page.getByText("File an issue.", { exact: true }).click();
  await check(page, "the API reference");
  await page.goto("/settings");
  await checkDialogs(page, ["New token"]);
});

test("the list and filing", async ({ page, actAs, maintainer }) => {
  await maintainer.file({ body: REPORT, labels: ["crash"], assignees: [maintainer.login], confidential: true });
  await actAs(maintainer);
  await checkPages(page, ["/issues?q=traget:gfx942", `/issues?q=author:${maintainer.login}`]);
  await checkDialogs(page, ["Target", "Sort", `Account of ${maintainer.login}`]);
  await page.goto("/issues/new");
  await field(page, "Report").fill(`${SECRET}\n${REPORT}`);
  await attachFile(page, "notes.txt", "Notes");
  await expect(field(page, "Private")).toBeVisible();
  await field(page, "Symptom").selectOption("Wrong result");
  await expect(region(page, "What a maintainer will ask for")).toBeVisible();
  await check(page, "filing");
});

test("an issue and its files", async ({ page, actAs, maintainer }) => {
  const issue = await maintainer.file({ body: REPORT, labels: ["crash"], milestone: unique("release") });
  await maintainer.api("PATCH", issue.path, {
    body: `# Steps\n\n- [x] Reduce\n\n| GPU | Result |\n|-|-|\n| gfx942 | fails |\n\n${REPORT}`,
  });
  await maintainer.api("POST", `${issue.path}/comments`, { body: "See `stencil.ll`." });
  const files = [
    await maintainer.attach(issue, "stencil.ll", IR, { private: true }),
    await maintainer.attach(issue, "plot.png", PNG),
  ];
  await actAs(maintainer);
  await checkPages(page, [...files, issue.path]);
  await checkDialogs(page, ["Correct", "edited", "Edit labels", "Close issue"]);
});

test("the overview, targets, a signature and a release with a fix", async ({ page, maintainer }) => {
  const [fixed, open] = [await maintainer.file({ body: REPORT }), await maintainer.file({ body: REPORT })];
  await maintainer.api("PATCH", fixed.path, { state: "closed", stateReason: "fixed", fixedIn: { rocm: "6.4.3" } });
  await page.goto(open.path);
  await region(page, "Crash details").locator("a[href^='/signatures/']").click();
  await page.waitForURL(/signatures/);
  await check(page, "a signature");
  await checkPages(page, ["/overview", "/targets", "/targets/gfx942", "/targets/gfx600", "/releases/6.4"]);
});

test("releases, labels, milestones, settings and people", async ({ page, actAs, admin, reporter }) => {
  await admin.file({ body: REPORT, milestone: unique("release") });
  await actAs(admin);
  await checkPages(page, ["/releases", "/releases/6.4.1", "/milestones", "/settings", "/labels"]);
  await checkDialogs(page, ["New label"]);
  await checkPages(page, [`/admin?name=${admin.login}`]);
  await button(page, "Invite someone").click();
  await check(page, "inviting");
  await button(page, "Create link").click();
  const invitation = await page.getByRole("dialog").getByRole("code").innerText();
  await actAs(reporter);
  await checkPages(page, [invitation, "/admin"]);
});

test("triage, a search with hits, a selection and the keys", async ({ page, actAs, maintainer }) => {
  const word = unique("word");
  for (const title of ["First", "Second"]) await maintainer.file({ title, body: `${word}\n${REPORT}` });
  await actAs(maintainer);
  await checkPages(page, [`/triage?q=${word}`]);
  await checkDialogs(page, ["Ask for more"]);
  await page.goto(`/issues?q=${word}`);
  await field(page, "Select all on this page").check();
  await expect(region(page, "Family")).toBeVisible();
  await field(page, "Search issues").fill("tar");
  await check(page, "completing");
  await field(page, "Search issues").blur();
  await page.keyboard.press("?");
  await check(page, "keys");
});

test("the inbox, saved searches and rules", async ({ page, actAs, maintainer, reporter }) => {
  await reporter.file({ body: `@${maintainer.login}`, confidential: true });
  await actAs(maintainer);
  await page.goto(`/issues?q=author:${reporter.login}`);
  await checkDialogs(page, ["Save search"]);
  await button(page, "Save search").click();
  await field(page, "Name").fill("Theirs");
  await button(page, "Save").click();
  await expect(button(page, "Search saved")).toBeVisible();
  await checkDialogs(page, ["Saved searches"]);
  await checkPages(page, ["/searches", "/rules"]);
  await checkDialogs(page, ["New rule"]);
  await expect(async () => {
    await page.goto("/notifications");
    expect(await page.getByText("Mentioned").count()).toBe(1);
  }).toPass();
  await check(page, "the inbox");
});
