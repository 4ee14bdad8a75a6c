import { expect } from "@playwright/test";
import { alert, button, field, heading, link } from "./fixtures/locators";
import { unique } from "./fixtures/site";
import { sendAccountForm } from "./fixtures/steps";
import { test } from "./fixtures/test";

test("signing in leads back to the page that asked, and signing out ends the session", async ({
  page,
  context,
  reporter,
}) => {
  await page.goto("/issues/new");
  await sendAccountForm(page, "Sign in", reporter.login, "not the password");
  await expect(alert(page)).toHaveText("The username or the password is wrong.");
  await expect(field(page, "Username")).toHaveValue(reporter.login);
  await sendAccountForm(page, "Sign in", reporter.login.toUpperCase());
  await expect(heading(page)).toHaveText("New issue");

  const cookies = await context.cookies();
  await button(page, `Account of ${reporter.login}`).click();
  await button(page, "Sign out").click();
  await expect(heading(page)).toHaveText("Sign in to Icebox");
  await context.addCookies(cookies);
  await page.goto("/settings");
  await expect(heading(page)).toHaveText("Sign in to Icebox");
});

test("signing in never leads to another site", async ({ page, site, reporter }) => {
  await page.goto(`/sign-in?next=//127.0.0.1:${new URL(site.url).port}/labels`);
  await sendAccountForm(page, "Sign in", reporter.login);
  await expect(page).toHaveURL("/issues");
});

test("anyone signs up on a public tracker, as a reporter", async ({ page, reporter }) => {
  await page.goto("/issues/new");
  await link(page, "Create an account").click();
  await expect(heading(page)).toHaveText("Create an account");
  await sendAccountForm(page, "Create account", reporter.login);
  await expect(alert(page)).toHaveText(`The username "${reporter.login}" is taken.`);

  const login = unique("newcomer");
  await sendAccountForm(page, "Create account", login);
  await expect(heading(page)).toHaveText("New issue");
  await button(page, `Account of ${login}`).click();
  await expect(page.getByRole("dialog")).toContainText(`${login} reporter`);
});

test("nobody signs up on a private tracker, even with the form open", async ({ page, site }) => {
  await page.goto("/sign-up");
  await site.setPublic(false);
  await sendAccountForm(page, "Create account", unique("stranger"));
  await expect(alert(page)).toContainText("This tracker is private.");
  await page.reload();
  await expect(heading(page)).toHaveText("By invitation only");
});

test("a sign-out that fails says so", async ({ page, actAs, reporter }) => {
  await actAs(reporter);
  await page.goto("/labels");
  await page.route("/labels", (route) => route.abort());
  await button(page, `Account of ${reporter.login}`).click();
  await button(page, "Sign out").click();
  await expect(alert(page)).toContainText("The server did not answer.");
});
