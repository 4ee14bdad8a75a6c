import { expect, type Locator, type Page } from "@playwright/test";
import { alert, button, field, link, region } from "./fixtures/locators";
import { unique } from "./fixtures/site";
import { confirm } from "./fixtures/steps";
import { test } from "./fixtures/test";

/** Notifications arrive a moment after the change. */
async function inboxRow(page: Page, text: string): Promise<Locator> {
  const row = page.getByRole("list", { name: "Notifications" }).getByRole("listitem").filter({ hasText: text });
  await expect(async () => {
    await page.goto("/notifications");
    expect(await row.count()).toBe(1);
  }).toPass();
  return row;
}

test.beforeEach(({ actAs, maintainer }) => actAs(maintainer));

test("a followed issue rings the bell, and opening it marks it read", async ({ page, reporter }) => {
  const title = unique("Spill");
  const { path } = await reporter.file({ title });
  await page.goto(path);
  await button(page, "Follow this issue").click();
  await expect(region(page, "Notifications")).toContainText("you chose to follow it");
  await reporter.api("POST", `${path}/comments`, { body: "Here is more." });

  const row = await inboxRow(page, `${reporter.login} commented`);
  await page.reload();
  await expect(link(page, "Notifications, some unread")).toBeVisible();
  await expect(row.getByRole("img", { name: "Unread" })).toBeVisible();
  await link(row, title).click();
  await expect(page).toHaveURL(/#comment-\d+$/);
  await expect(link(page, "Notifications")).toBeVisible();
  await button(page, "Unfollow this issue").click();
  await expect(region(page, "Notifications")).toContainText("Only if you are mentioned");
});

test("a followed label fills the inbox, which is marked read by row and whole", async ({ page, admin }) => {
  const label = unique("isel");
  await admin.file({ labels: [label] });
  await page.goto("/labels");
  await button(page, `Follow ${label}`).click();
  await expect(button(page, `Unfollow ${label}`)).toBeVisible();
  const { number } = await admin.file({ title: "First", labels: [label] });
  await admin.file({ title: "Second", labels: [label] });

  await expect(await inboxRow(page, "Second")).toContainText(`Label: ${label}`);
  await link(page, "Unread").click();
  await button(page, `Mark #${number} as read`).click();
  await expect(link(page, "First")).toHaveCount(0);
  await expect(link(page, "Second")).toBeVisible();
  await button(page, "Mark all as read").click();
  await expect(page.getByText("Nothing unread")).toBeVisible();
  await expect(link(page, "Notifications")).toBeVisible();
});

test("a search is saved, followed, opened, renamed and deleted", async ({ page, reporter }) => {
  const word = unique("wave");
  await page.goto(`/issues?q=${word}`);
  await button(page, "Save search").click();
  await field(page, "Name").fill("Waves");
  await field(page, "Follow it").check();
  await button(page, "Save").click();
  await expect(button(page, "Search saved")).toBeVisible();
  await reporter.file({ title: `About ${word}` });
  await expect(await inboxRow(page, word)).toContainText("Search: Waves");

  await page.goto("/issues");
  await button(page, "Saved searches").click();
  await link(page, /^Waves/).click();
  await expect(page).toHaveURL(`/issues?q=${word}`);
  await button(page, "Saved searches").click();
  await link(page, "Manage saved searches").click();
  await button(page, "Unfollow Waves").click();
  await button(page, "Rename Waves").click();
  await field(page, "Name").fill("Fronts");
  await button(page, "Save").click();
  await expect(button(page, "Follow Fronts")).toBeVisible();
  await confirm(button(page, "Delete Fronts"), "Delete search");
  await expect(page.getByText("No saved searches")).toBeVisible();
});

test("a rule is refused while faulty, then labels a new issue in its own name", async ({ page, reporter, actAs }) => {
  const [name, label] = [unique("Route"), unique("area")];
  await page.goto("/issues");
  await link(page, "Rules").click();
  await button(page, "New rule").click();
  await field(page, "Name").fill(name);
  await field(page, "Query").fill("taget:gfx942");
  await field(page, "Label").fill(label);
  await button(page, "Create rule").click();
  await expect(alert(page)).toContainText("Did you mean target:?");
  await field(page, "Query").fill(`author:${reporter.login}`);
  await button(page, "Create rule").click();
  await expect(link(page, label)).toBeVisible();
  const filed = await reporter.api("POST", "/issues", { title: "Routed" });
  expect(filed.labels).toEqual([label]);
  await confirm(button(page, `Delete ${name}`), "Delete rule");
  await expect(link(page, label)).toHaveCount(0);

  await actAs(reporter);
  await page.goto(`/issues/${filed.number}`);
  await expect(page.getByText(`The rule ${name} added`)).toBeVisible();
  await expect(link(page, "Rules")).toHaveCount(0);
  expect((await page.goto("/rules"))?.status()).toBe(403);
});
