import { expect } from "@playwright/test";
import { alert, button, field, link, region } from "./fixtures/locators";
import { unique } from "./fixtures/site";
import { confirm } from "./fixtures/steps";
import { test } from "./fixtures/test";

test.beforeEach(({ actAs, maintainer }) => actAs(maintainer));

test("a label is created, renamed and deleted, and its issues follow", async ({ page, maintainer }) => {
  const [name, newName] = [unique("isel"), unique("selection")];
  await page.goto("/labels");
  await expect(link(page, "crash-on-valid")).toBeVisible();
  await button(page, "New label").click();
  await field(page, "Name").fill("CRASH");
  await button(page, "Create label").click();
  await expect(alert(page)).toHaveText('There is a label "CRASH" already.');
  await field(page, "Name").fill(name);
  await field(page, "Description").fill("Instruction selection");
  await button(page, "Create label").click();
  await expect(page.getByRole("listitem").filter({ hasText: name })).toContainText("Instruction selection");

  const { path } = await maintainer.file({ labels: [name] });
  await button(page, `Edit ${name}`).click();
  await field(page, "Name").fill(newName);
  await button(page, "Save").click();
  await expect(link(page, newName)).toBeVisible();
  expect(await maintainer.api("GET", path)).toMatchObject({ labels: [newName] });
  await confirm(button(page, `Delete ${newName}`), "Delete label");
  await expect(page.getByText(newName)).toHaveCount(0);
  expect(await maintainer.api("GET", path)).toMatchObject({ labels: [] });
});

test("a milestone is created, counts its issues, and is renamed and deleted", async ({ page, maintainer }) => {
  const [name, newName] = [unique("release"), unique("patch")];
  await page.goto("/milestones");
  await button(page, "New milestone").click();
  await field(page, "Name").fill(name);
  await button(page, "Create milestone").click();
  await expect(link(page, name)).toBeVisible();

  const { path } = await maintainer.file({ milestone: name });
  await button(page, `Edit ${name}`).click();
  await field(page, "Name").fill(newName);
  await button(page, "Save").click();
  await expect(page.getByRole("listitem").filter({ hasText: newName })).toContainText("1 open · 0 closed");
  await confirm(button(page, `Delete ${newName}`), "Delete milestone");
  await expect(page.getByText(newName)).toHaveCount(0);
  await page.goto(path);
  await expect(region(page, "Milestone")).toContainText("None");
});

test("the longest label stays inside the page", async ({ page, maintainer }) => {
  const { path } = await maintainer.file({ labels: [unique("W".repeat(41))] });
  for (const address of [path, "/labels", `/issues?q=author:${maintainer.login}`]) {
    await page.goto(address);
    for (const width of [1280, 390]) {
      await page.setViewportSize({ width, height: 800 });
      expect(await page.evaluate(() => document.documentElement.scrollWidth), address).toBeLessThanOrEqual(width);
    }
  }
});
