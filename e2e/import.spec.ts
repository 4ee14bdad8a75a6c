import { expect } from "@playwright/test";
import { button, field } from "./fixtures/locators";
import { unique } from "./fixtures/site";
import { test } from "./fixtures/test";
import { whenLive } from "./fixtures/watch-pages";

test("an imported issue names its original, and an admin links its author", async ({
  page,
  site,
  actAs,
  admin,
  reporter,
}) => {
  const [repo, login] = [`acme/${unique("cc")}`, unique("mona")];
  const url = `https://github.com/${repo}/issues/1`;
  const record = { url, title: "Brought along", state: "CLOSED", author: { login } };
  expect((await site.cli(["import", "-", "--visibility", "public"], JSON.stringify(record))).code).toBe(0);

  await page.goto(`/issues?q=repo:${repo} author:${login} is:closed`);
  await page.getByRole("link", { name: "Brought along" }).click();
  await expect(page.getByRole("link", { name: `${repo}#1` })).toHaveAttribute("href", url);
  await expect(
    page.locator("#report").getByRole("link", { name: new RegExp(`^${login} ?Imported from github.com`) }),
  ).toBeVisible();
  const address = page.url();

  await actAs(admin);
  await page.goto(`/admin?name=${login}`);
  await whenLive(page);
  await button(page, "Link to an account").click();
  await field(page, "Username").fill(reporter.login);
  await page.getByRole("dialog").getByRole("button", { name: "Link", exact: true }).click();
  await expect(page.getByRole("listitem", { name: login })).toContainText(`Linked to ${reporter.login}`);

  await page.goto(address);
  await expect(page.locator("#report").getByRole("link", { name: reporter.login })).toBeVisible();
});
