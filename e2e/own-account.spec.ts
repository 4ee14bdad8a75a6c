import { expect } from "@playwright/test";
import { alert, button, field, heading, region } from "./fixtures/locators";
import { PASSWORD } from "./fixtures/person";
import { sendAccountForm } from "./fixtures/steps";
import { test } from "./fixtures/test";

test.beforeEach(({ actAs, reporter }) => actAs(reporter));

test("a token is shown once, and works until it is revoked", async ({ page, request }) => {
  await page.goto("/settings");
  await button(page, "New token").click();
  await field(page, "Name").fill("Nightly");
  await button(page, "Create token").click();
  const token = await page.getByRole("dialog").getByRole("code").innerText();
  const status = async () =>
    (await request.get("/api/v1/labels", { headers: { authorization: `Bearer ${token}` } })).status();
  expect(await status()).toBe(200);

  await page.reload();
  expect(await page.content()).not.toContain(token);
  await button(page, "Revoke Nightly").click();
  await expect(button(page, "Revoke Nightly")).toBeHidden();
  expect(await status()).toBe(401);
});

test("a revoked session is signed out", async ({ page, pageOf, reporter }) => {
  const laptop = await pageOf(null);
  await laptop.goto("/settings");
  await sendAccountForm(laptop, "Sign in", reporter.login);
  await button(laptop, "Revoke Seeded session").click();
  await expect(region(laptop, "Sessions").getByRole("listitem")).toHaveText([/This browser/]);
  await page.goto("/settings");
  await expect(heading(page)).toHaveText("Sign in to Icebox");
});

test("changing the password takes the current one", async ({ page, actAs, reporter }) => {
  async function change(current: string) {
    await field(page, "Current password").fill(current);
    await field(page, "New password").fill("a newer password");
    await button(page, "Change password").click();
  }
  await page.goto("/settings");
  await change(PASSWORD);
  await expect(page.getByText("Your password is changed.")).toBeVisible();
  await change(PASSWORD);
  await expect(alert(page)).toHaveText("The current password is wrong.");
  await expect(page.getByText("Your password is changed.")).toBeHidden();

  await actAs(null);
  await page.reload();
  await sendAccountForm(page, "Sign in", reporter.login, "a newer password");
  await expect(heading(page)).toHaveText("Your settings");
});
