import { expect, type Locator, type Page } from "@playwright/test";
import { alert, button, field, heading, region } from "./fixtures/locators";
import { unique } from "./fixtures/site";
import { confirm, sendAccountForm } from "./fixtures/steps";
import { test } from "./fixtures/test";
import { whenLive } from "./fixtures/watch-pages";

test.beforeEach(({ actAs, admin }) => actAs(admin));

async function createLink(page: Page): Promise<string> {
  await button(page, "Create link").click();
  const address = await page.getByRole("dialog").getByRole("code").innerText();
  await button(page, "Dismiss").click();
  return address;
}

async function findPerson(page: Page, login: string): Promise<Locator> {
  await page.goto(`/admin?name=${login}`);
  await whenLive(page);
  return page.getByRole("listitem", { name: login });
}

test("an invitation admits one person to a private tracker, in its role", async ({ page, site, pageOf }) => {
  await site.setPublic(false);
  await page.goto("/admin");
  await button(page, "Invite someone").click();
  await field(page, "Maintainer").check();
  const address = await createLink(page);

  const [guest, login] = [await pageOf(null), unique("guest")];
  await guest.goto(address);
  await sendAccountForm(guest, "Create account", login);
  await expect(button(guest, `Account of ${login}`)).toBeVisible();
  await guest.goto(address);
  await expect(heading(guest)).toHaveText("This link has been used or has expired");

  await field(page, "Find a person").fill(login);
  await field(page, "Find a person").press("Enter");
  await expect(region(page, "People").getByRole("listitem")).toHaveCount(1);
  await expect(field(page, `Role of ${login}`)).toHaveValue("maintainer");
});

test("a revoked invitation is dead", async ({ page }) => {
  const note = unique("contractor");
  await page.goto("/admin");
  await button(page, "Invite someone").click();
  await field(page, "For whom").fill(note);
  const address = await createLink(page);
  const row = page.getByRole("listitem").filter({ hasText: note });
  await button(row, "Revoke").click();
  await expect(row).toBeHidden();
  await page.goto(address);
  await expect(heading(page)).toHaveText("This link has been used or has expired");
});

test("a reset link sets a password once, and revokes the old secrets", async ({ page, actAs, reporter }) => {
  await button(await findPerson(page, reporter.login), "Reset password").click();
  const address = await createLink(page);

  await actAs(null);
  await page.goto(address);
  await field(page, "Password").fill("a newer password");
  await button(page, "Set password").click();
  await expect(button(page, `Account of ${reporter.login}`)).toBeVisible();
  await page.goto(address);
  await expect(heading(page)).toHaveText("This link has been used or has expired");

  await expect(reporter.file()).rejects.toThrow("401");
  await actAs(reporter);
  await page.goto("/settings");
  await sendAccountForm(page, "Sign in", reporter.login, "a newer password");
  await expect(heading(page)).toHaveText("Your settings");
});

test("a new role holds at once, and so does revoking access", async ({ page, reporter }) => {
  const row = await findPerson(page, reporter.login);
  const triage = () => reporter.file({ labels: ["crash"] });
  await expect(triage()).rejects.toThrow("403");
  await field(row, `Role of ${reporter.login}`).selectOption("maintainer");
  await expect(triage).toPass();

  await confirm(button(row, "Revoke access"), "Revoke");
  await expect(page.getByRole("dialog")).toBeHidden();
  await expect(triage()).rejects.toThrow("401");
});

test("a disabled person cannot sign in until they are enabled", async ({ page, pageOf, reporter }) => {
  const row = await findPerson(page, reporter.login);
  await confirm(button(row, "Disable"), "Disable account");
  await expect(row).toContainText("Disabled");

  const theirs = await pageOf(reporter);
  await theirs.goto("/settings");
  await sendAccountForm(theirs, "Sign in", reporter.login);
  await expect(alert(theirs)).toHaveText("The username or the password is wrong.");
  await button(row, "Enable").click();
  await expect(row).not.toContainText("Disabled");
  await button(theirs, "Sign in").click();
  await expect(heading(theirs)).toHaveText("Your settings");
});

test("an admin makes the tracker private", async ({ page, request }) => {
  expect((await request.get("/api/v1/issues")).status()).toBe(200);
  await page.goto("/admin");
  await field(page, "Private").check();
  await button(page, "Save").click();
  await expect(page.getByText("The tracker is private.")).toBeVisible();
  await expect(field(page, "Private")).toBeChecked();
  expect((await request.get("/api/v1/issues")).status()).toBe(401);
});
