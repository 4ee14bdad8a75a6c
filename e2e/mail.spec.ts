import { expect } from "@playwright/test";
import { type MailServer, startMailServer } from "@/lib/testing/smtp-server";
import { button, field, region } from "./fixtures/locators";
import { test as base } from "./fixtures/test";

const test = base.extend<object, { mailServer: MailServer }>({
  mailServer: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const server = await startMailServer();
      await use(server);
      await server.stop();
    },
    { scope: "worker" },
  ],
  trackerSettings: [({ mailServer }, use) => use(mailServer.settings), { scope: "worker" }],
});

test("an address is confirmed, gets mail and unsubscribes, without a sign-in", async ({
  page,
  pageOf,
  actAs,
  site,
  reporter,
  maintainer,
  mailServer,
}) => {
  const address = `${reporter.login}@example.com`;
  async function linkInMail(index: number, pattern: RegExp): Promise<string> {
    await expect.poll(() => mailServer.receivedBy(address).length).toBe(index + 1);
    return pattern.exec(mailServer.receivedBy(address)[index]?.text ?? "")?.[0] ?? "";
  }
  await site.setPublic(false);
  await actAs(reporter);
  await page.goto("/settings");
  await button(page, "Add address").click();
  await field(page, "Address").fill(address);
  await button(page, "Send link").click();
  await expect(region(page, "Mail")).toContainText(`sent to ${address}`);
  const phone = await pageOf(null);
  await phone.goto(await linkInMail(0, /\S+\/confirm-address\/\S+/));
  await button(phone, "Confirm address").click();
  await expect(phone.getByText("Your address is confirmed.")).toBeVisible();

  const { path, number } = await reporter.file();
  await maintainer.api("POST", `${path}/comments`, { body: "Which GPU?" });
  const oneClick = `${await linkInMail(1, /\S+\/unsubscribe\/\S+/)}/one-click`;
  await phone.goto(oneClick);
  await expect(button(phone, `Unfollow issue #${number}`)).toBeVisible();
  await page.goto(path);
  await expect(button(page, "Unfollow this issue")).toBeVisible();
  const post = { method: "POST", body: new URLSearchParams("List-Unsubscribe=One-Click"), redirect: "error" } as const;
  expect((await fetch(oneClick.replace("/one-click", "0/one-click"), post)).status).toBe(404);
  expect((await fetch(oneClick, post)).status).toBe(200);
  await page.reload();
  await expect(button(page, "Follow this issue")).toBeVisible();

  await button(phone, "Stop all mail").click();
  await expect(phone.getByText("Your address is removed.")).toBeVisible();
  await page.goto("/settings");
  await expect(button(page, "Add address")).toBeVisible();
});
