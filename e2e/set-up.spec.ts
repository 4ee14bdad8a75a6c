import { expect } from "@playwright/test";
import { alert, button, field, heading, link } from "./fixtures/locators";
import { confirm, sendAccountForm } from "./fixtures/steps";
import { test } from "./fixtures/test";

test.use({ freshTracker: true });

async function setUpLink(output: () => string): Promise<string> {
  await expect.poll(output).toContain("/setup/");
  return /http\S+\/setup\/\S+/.exec(output())?.[0] ?? "";
}

test("the printed link makes the admin of a private tracker, once", async ({ page, site, pageOf }) => {
  const address = await setUpLink(site.output);
  const late = await pageOf(null);
  await late.goto("/");
  await expect(late.getByText("This tracker has no admin yet.")).toBeVisible();
  await late.goto(address);

  await page.goto(address);
  await expect(field(page, "Private")).toBeChecked();
  await sendAccountForm(page, "Create admin account", "root", "short");
  await expect(alert(page)).toHaveText("The password needs at least 8 characters.");
  await sendAccountForm(page, "Create admin account", "root");
  await button(page, "Account of root").click();
  await link(page, "People and access").click();
  await expect(field(page, "Role of root")).toHaveValue("admin");

  await sendAccountForm(late, "Create admin account", "second");
  await expect(alert(late)).toHaveText("This link has been used or has expired.");
  await late.reload();
  await expect(heading(late)).toHaveText("This link has been used or has expired");
  await late.goto("/issues");
  await expect(heading(late)).toHaveText("Sign in to Icebox");
});

test("a new public tracker offers samples, which anyone can read", async ({ page, site, pageOf }) => {
  await page.goto(await setUpLink(site.output));
  await field(page, "Public").check();
  await sendAccountForm(page, "Create admin account", "root");
  await expect(button(page, "Load sample issues")).toBeVisible();

  const visitor = await pageOf(null);
  await visitor.goto("/");
  await expect(visitor.getByRole("heading", { name: "No issues yet" })).toBeVisible();
  await expect(button(visitor, "Load sample issues")).toBeHidden();

  await confirm(button(page, "Load sample issues"), "Load samples");
  await page.getByRole("list", { name: "Issues" }).waitFor();
  await visitor.goto("/issues?q=gfx942");
  await expect(link(visitor, "gfx942").first()).toBeVisible();
});
