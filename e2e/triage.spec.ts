import { expect } from "@playwright/test";
import { alert, button, field, link, region } from "./fixtures/locators";
import { REPORT } from "./fixtures/samples";
import { unique } from "./fixtures/site";
import { pick } from "./fixtures/steps";
import { test } from "./fixtures/test";

test.beforeEach(({ actAs, maintainer }) => actAs(maintainer));

test("a maintainer labels, assigns and sets a milestone", async ({ page, reporter, maintainer }) => {
  const [{ path }, milestone] = [await reporter.file(), unique("release")];
  await page.goto(path);
  await pick(page, "labels", "confirmed");
  await pick(page, "labels", "needs-reduction");
  await pick(page, "assignees", maintainer.login);
  await pick(page, "milestone", milestone);
  await pick(page, "labels", "confirmed");
  for (const event of [
    "added needs-reduction",
    `assigned ${maintainer.login}`,
    `set the milestone to ${milestone}`,
    "removed confirmed",
  ]) {
    await expect(page.getByText(`${maintainer.login} ${event}`)).toBeVisible();
  }
  await page.reload();
  await expect(region(page, "Labels").getByRole("listitem")).toHaveText(["needs-reduction"]);
  await expect(region(page, "Assignees")).toContainText(maintainer.login);
  await expect(region(page, "Milestone")).toContainText(milestone);
});

test("a maintainer corrects a fact, and undoes it", async ({ page, reporter }) => {
  await page.goto((await reporter.file({ body: REPORT })).path);
  const card = region(page, "Crash details");
  await button(card, "Correct").click();
  await button(page, "ROCm version: 6.4.1. Correct").click();
  await field(page, "ROCm version").fill("newest");
  await button(page, "Save corrections").click();
  await expect(alert(page)).toContainText('"newest" is not a ROCm version');
  await field(page, "ROCm version").fill("6.3.3");
  await button(page, "Save corrections").click();
  await expect(link(card, "6.3.3")).toBeVisible();
  await expect(page.getByText("corrected “ROCm version” from 6.4.1 to 6.3.3")).toBeVisible();

  await button(card, "Correct").click();
  await button(page, "Undo the correction of ROCm version").click();
  await button(page, "Save corrections").click();
  await expect(link(card, "6.4.1")).toBeVisible();
});

test("a maintainer closes as fixed, and says where", async ({ page, reporter }) => {
  await page.goto((await reporter.file()).path);
  await button(page, "Close issue").click();
  await field(page, "Fixed in ROCm").fill("7.0.1");
  await button(page, "Close as fixed").click();
  await expect(page.getByText("Closed: fixed")).toBeVisible();
  await expect(link(region(page, "Fixed in"), "ROCm 7.0.1")).toBeVisible();
});

test("a maintainer closes as a duplicate of another issue", async ({ page, reporter }) => {
  const [original, copy] = [await reporter.file(), await reporter.file()];
  await page.goto(copy.path);
  await button(page, "Close issue").click();
  await field(page, "Duplicate").check();
  await field(page, "Duplicate of").fill(`#${copy.number}`);
  await button(page, "Close as duplicate").click();
  await expect(alert(page)).toHaveText("An issue cannot be a duplicate of itself.");
  await field(page, "Duplicate of").fill(`https://github.com/llvm/llvm-project/issues/${original.number}`);
  await button(page, "Close as duplicate").click();
  await expect(alert(page)).toContainText("an issue in this tracker");
  await field(page, "Duplicate of").fill(new URL(original.path, page.url()).href);
  await button(page, "Close as duplicate").click();
  await expect(page.getByText(`closed this as a duplicate of #${original.number}`)).toBeVisible();
});

test("a maintainer closes for each other reason, and reopens", async ({ page, reporter }) => {
  await page.goto((await reporter.file()).path);
  for (const reason of ["Not reproducible", "Invalid", "Won't fix"]) {
    await button(page, "Close issue").click();
    await field(page, reason).check();
    await button(page, `Close as ${reason.toLowerCase()}`).click();
    await expect(page.getByText(`Closed: ${reason}`)).toBeVisible();
    await button(page, "Reopen issue").click();
  }
  await expect(page.getByText("reopened this")).toHaveCount(3);
});
