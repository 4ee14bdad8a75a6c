import { expect } from "@playwright/test";
import { alert, button, field, link, region } from "./fixtures/locators";
import { DUMP, SECRET } from "./fixtures/samples";
import { confirm } from "./fixtures/steps";
import { test } from "./fixtures/test";

test.beforeEach(({ actAs, reporter }) => actAs(reporter));

test("a comment is previewed, survives a reload, and fills gaps in the facts", async ({ page, maintainer }) => {
  await page.goto((await maintainer.file()).path);
  await field(page, "Comment").fill(`Here **too**:\n\n${DUMP}`);
  await button(page, "Preview").click();
  await expect(page.getByRole("strong")).toHaveText("too");
  await page.reload();
  await expect(field(page, "Comment")).toHaveValue(/^Here/);
  await button(page, "Comment").click();
  await expect(page.getByRole("article").nth(1).getByRole("strong")).toHaveText("too");
  await expect(field(page, "Comment")).toHaveValue("");
  await expect(link(region(page, "Crash details"), "gfx942")).toBeVisible();
});

test("an empty comment is refused, and a secret is masked", async ({ page, reporter }) => {
  await page.goto((await reporter.file()).path);
  await button(page, "Comment").click();
  await expect(alert(page)).toContainText("empty");
  await field(page, "Comment").fill(`Use ${SECRET}`);
  await field(page, "Comment").press("Control+Enter");
  await expect(page.getByText("(GitHub token) was masked")).toBeVisible();
  await expect(page.getByRole("article").nth(1)).toContainText("Use [masked]");
});

test("a comment is edited, keeps its history, and is deleted", async ({ page, reporter }) => {
  const { path } = await reporter.file();
  await reporter.api("POST", `${path}/comments`, { body: "It fails at -O1." });
  await page.goto(path);
  const comment = page.getByRole("article").nth(1);
  await button(comment, "Comment actions").click();
  await button(page, "Edit").click();
  await expect(field(comment, "Edit comment")).toHaveValue("It fails at -O1.");
  await field(comment, "Edit comment").fill("It fails at -O3.");
  await button(comment, "Save").click();
  await button(comment, "edited").click();
  await expect(page.getByRole("dialog")).toContainText(/- It fails at -O1\..*\+ It fails at -O3\./);
  await page.keyboard.press("Escape");

  await button(comment, "Comment actions").click();
  await confirm(button(page, "Delete"), "Delete comment");
  await expect(page.getByText(`deleted a comment by ${reporter.login}`)).toBeVisible();
  await expect(page.getByRole("article")).toHaveCount(1);
});

test("the box takes no words while its comment is on the way, since it is emptied next", async ({ page, reporter }) => {
  const { path } = await reporter.file();
  await page.goto(path);
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route(path, (route) => released.then(() => route.continue()));
  await field(page, "Comment").fill("First thought.");
  await button(page, "Comment").click();
  await expect(field(page, "Comment")).not.toBeEditable();
  release();
  await expect(field(page, "Comment")).toBeEditable();
  await expect(page.getByRole("article").nth(1)).toContainText("First thought.");
});
