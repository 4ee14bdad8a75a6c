import { randomInt } from "node:crypto";
import { expect, type Page } from "@playwright/test";
import { type IdentityProvider, startIdentityProvider } from "./fixtures/identity-provider";
import { alert, button, field, heading } from "./fixtures/locators";
import { unique } from "./fixtures/site";
import { test as base } from "./fixtures/test";

const test = base.extend<object, { provider: IdentityProvider }>({
  provider: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const provider = await startIdentityProvider();
      await use(provider);
      provider.stop();
    },
    { scope: "worker" },
  ],
  trackerSettings: [({ provider }, use) => use(provider.settings), { scope: "worker" }],
});

// One worker, since each would start a tracker of its own for these.
test.describe.configure({ mode: "default" });

const newAccount = (login = unique("outsider")) => ({ id: randomInt(2 ** 40), login });

for (const name of ["GitHub", "Example ID"]) {
  test.describe(name, () => {
    async function signIn(page: Page, from = "/settings") {
      await page.goto(from);
      await button(page, `Continue with ${name}`).click();
    }

    test("a newcomer gets an account of their own, also when their name is taken", async ({
      page,
      provider,
      admin,
      actAs,
    }) => {
      provider.account = newAccount(admin.login);
      for (const _visit of ["first", "second"]) {
        await actAs(null);
        await signIn(page);
        await expect(heading(page)).toHaveText("Your settings");
        await expect(button(page, `Account of ${admin.login}-2`)).toBeVisible();
      }
    });

    test("a private tracker refuses a stranger until they are invited", async ({
      page,
      site,
      provider,
      admin,
      actAs,
    }) => {
      await site.setPublic(false);
      provider.account = newAccount();
      await signIn(page);
      await expect(alert(page)).toContainText("This tracker is private.");

      await actAs(admin);
      await page.goto("/admin");
      await button(page, "Invite someone").click();
      await field(page, "Maintainer").check();
      await button(page, "Create link").click();
      const invitation = await page.getByRole("dialog").getByRole("code").innerText();
      await actAs(null);
      await signIn(page, invitation);
      await button(page, `Account of ${provider.account.login}`).click();
      await expect(page.getByRole("dialog")).toContainText("maintainer");
      await page.goto(invitation);
      await expect(heading(page)).toHaveText("This link has been used or has expired");
    });

    test("a connected account signs its one owner in", async ({
      page,
      site,
      provider,
      reporter,
      maintainer,
      actAs,
    }) => {
      await site.setPublic(false);
      provider.account = newAccount();
      await actAs(reporter);
      await page.goto("/settings");
      await button(page, `Connect ${name}`).click();
      await expect(page.getByText(`Connected to ${name}.`)).toBeVisible();

      await actAs(maintainer);
      await page.reload();
      await button(page, `Connect ${name}`).click();
      await expect(alert(page)).toContainText("connected to another user");

      await actAs(null);
      await signIn(page);
      await expect(button(page, `Account of ${reporter.login}`)).toBeVisible();
    });

    test("declining at the provider leads back with a message", async ({ page, provider }) => {
      provider.account = null;
      await signIn(page);
      await expect(alert(page)).toContainText("Signing in did not work.");
    });
  });
}
