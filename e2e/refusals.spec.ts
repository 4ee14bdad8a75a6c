import { expect, type Locator, type Page } from "@playwright/test";
import { alert, button, field, heading, link, region } from "./fixtures/locators";
import { DUMP, IR, REPORT } from "./fixtures/samples";
import { unique } from "./fixtures/site";
import { pick } from "./fixtures/steps";
import { test } from "./fixtures/test";
import { whenLive } from "./fixtures/watch-pages";

test("a visitor of a private tracker is shown nothing", async ({ page, request, site, reporter }) => {
  const issue = await reporter.file();
  const file = await reporter.attach(issue, "stencil.ll", IR);
  await site.setPublic(false);
  for (const path of ["/issues", issue.path, file, "/labels", "/milestones", "/issues/new", "/settings", "/admin"]) {
    expect((await request.get(path, { maxRedirects: 0 })).headers().location, path).toMatch(/^\/sign-in/);
  }
  expect((await request.get(`${file}/raw`)).status()).toBe(401);
  await page.goto(issue.path);
  await expect(heading(page)).toHaveText("Sign in to Icebox");
});

test("only admins open the admin page", async ({ page, actAs, reporter, maintainer }) => {
  for (const person of [reporter, maintainer]) {
    await actAs(person);
    expect((await page.goto("/admin"))?.status()).toBe(403);
    await expect(heading(page)).toHaveText("Your role does not allow this");
  }
});

test("confidential issues and private files are for their reporter and maintainers", async ({
  page,
  site,
  actAs,
  reporter,
  maintainer,
}) => {
  const secret = await reporter.file({ title: "Unreleased chip", confidential: true });
  const open = await reporter.file({ title: "Public trouble" });
  const files = [
    await reporter.attach(secret, "a.ll", IR),
    await reporter.attach(open, "private.log", DUMP, { private: true }),
  ];
  const stranger = await site.addPerson("reporter");
  for (const person of [reporter, maintainer, stranger, null]) {
    const isTrusted = person === reporter || person === maintainer;
    await actAs(person);
    for (const path of [secret.path, ...files, ...files.map((file) => `${file}/raw`)]) {
      expect((await page.request.get(path)).status(), path).toBe(isTrusted ? 200 : 404);
    }
    // The source, since it also holds what is sent and not shown.
    const source = async (path: string) => (await page.request.get(path)).text();
    expect((await source(`/issues?q=author:${reporter.login}`)).includes("Unreleased chip")).toBe(isTrusted);
    expect(/private\.log|permlane16/.test(await source(open.path))).toBe(isTrusted);
  }
});

for (const who of ["visitor", "reporter"]) {
  test.describe(`a ${who}`, () => {
    const refusal = who === "visitor" ? /^You are not signed in/ : /^Only /;

    async function expectRefusal(page: Page) {
      await expect(alert(page).last()).toHaveText(refusal);
    }

    async function refusedInDialog(opener: Locator, submit: string, fields: Record<string, string> = {}) {
      const dialog = opener.page().getByRole("dialog");
      await opener.click();
      for (const [label, value] of Object.entries(fields)) await field(dialog, label).fill(value);
      await button(dialog, submit).click();
      await expect(alert(dialog)).toHaveText(refusal);
      await button(dialog, "Dismiss").click();
    }

    test("is offered no controls on another's issue", async ({ page, actAs, reporter, maintainer }) => {
      const { path } = await maintainer.file({ body: REPORT });
      await maintainer.api("POST", `${path}/comments`, { body: "Still there." });
      const controls = button(page, /^(Edit|Correct$|Delete$|Close issue|Make confidential)/);
      await actAs(maintainer);
      await page.goto(path);
      await expect(controls).not.toHaveCount(0);
      await actAs(who === "visitor" ? null : reporter);
      await page.reload();
      await expect(who === "visitor" ? link(page, "Sign in to comment") : field(page, "Comment")).toBeVisible();
      await expect(controls).toHaveCount(0);
    });

    // These load a page as someone who has its controls, and then use them as someone who does not.

    test("is refused by the actions of an issue", async ({ page, actAs, reporter, maintainer }) => {
      const { path } = await maintainer.file({ body: REPORT });
      await maintainer.api("POST", `${path}/comments`, { body: "Still there." });
      const state = () => Promise.all([maintainer.api("GET", path), maintainer.api("GET", `${path}/comments`)]);
      const before = await state();
      await actAs(maintainer);
      await page.goto(path);
      const [report, comment] = [page.getByRole("article").first(), page.getByRole("article").last()];
      await button(page, "Edit issue").click();
      await field(page, "Title").fill("Taken over");
      await actAs(who === "visitor" ? null : reporter);

      await button(report, "Save").click();
      await expect(alert(report)).toHaveText(refusal);
      await button(comment, "Comment actions").click();
      await refusedInDialog(button(page, "Delete"), "Delete comment");
      await page.keyboard.press("Escape");
      await refusedInDialog(button(page, "Close issue"), "Close as fixed");
      for (const [menu, section, name] of [
        ["labels", "Labels", "crash"],
        ["milestone", "Milestone", "Someday"],
      ] as const) {
        await pick(page, menu, name);
        await expect(alert(region(page, section))).toHaveText(refusal);
      }
      await button(page, "Correct").click();
      await field(page, "Symptom").selectOption("Hang");
      await button(page, "Save corrections").click();
      await expect(alert(page.getByRole("dialog"))).toHaveText(refusal);
      await button(page, "Dismiss").click();
      await button(page, "Make confidential").click();
      await expect(alert(page.getByRole("dialog"))).toHaveText(refusal);
      expect(await state()).toEqual(before);
    });

    test("is refused by the actions of the other pages", async ({ page, actAs, reporter, admin }) => {
      async function open(path: string) {
        await actAs(admin);
        await page.goto(path);
        await whenLive(page);
        await actAs(who === "visitor" ? null : reporter);
      }
      const milestone = unique("release");
      await open(await admin.attach(await admin.file({ milestone }), "stencil.ll", IR));
      await refusedInDialog(button(page, "Delete"), "Delete file");
      await button(page, "Make private").click();
      await expectRefusal(page);

      await open("/labels");
      await refusedInDialog(button(page, "New label"), "Create label", { Name: "mine" });
      await refusedInDialog(button(page, "Delete crash"), "Delete label");
      await open("/milestones");
      await refusedInDialog(button(page, `Edit ${milestone}`), "Save");
      await refusedInDialog(button(page, `Delete ${milestone}`), "Delete milestone");

      await open(`/admin?name=${reporter.login}`);
      await refusedInDialog(button(page, "Invite someone"), "Create link");
      await refusedInDialog(button(page, "Reset password"), "Create link");
      await refusedInDialog(button(page, "Revoke access"), "Revoke");
      await refusedInDialog(button(page, "Disable"), "Disable account");
      await field(page, `Role of ${reporter.login}`).selectOption("admin");
      await expectRefusal(page);
      await expect(field(page, `Role of ${reporter.login}`)).toHaveValue("reporter");
      await button(page, "Save").click();
      await expect(alert(region(page, "Visibility"))).toHaveText(refusal);
    });
  });
}
