import { expect } from "@playwright/test";
import { alert, button, field, heading, link, region } from "./fixtures/locators";
import { REPORT } from "./fixtures/samples";
import { test } from "./fixtures/test";

test.beforeEach(({ actAs, reporter }) => actAs(reporter));

test("a reporter edits their issue, and its facts follow", async ({ page, reporter }) => {
  await page.goto((await reporter.file({ title: "Old title", body: REPORT })).path);
  await button(page, "Edit issue").click();
  await expect(field(page, "Report")).toHaveValue(REPORT);
  await field(page, "Title").fill("New title");
  await field(page, "Report").fill(REPORT.replace("gfx942", "gfx908"));
  await button(page, "Save").click();
  await expect(heading(page)).toContainText("New title");
  await expect(page.getByText("changed the title from Old title to New title")).toBeVisible();
  await expect(link(region(page, "Crash details"), "gfx908")).toBeVisible();
  await button(page, "edited").click();
  await expect(page.getByRole("dialog")).toContainText(/- .*gfx942.*\+ .*gfx908/);
});

test("a stale edit is stopped, shown the other one, and kept", async ({ page, reporter, maintainer }) => {
  const { path } = await reporter.file({ body: "First words." });
  await page.goto(path);
  await button(page, "Edit issue").click();
  await expect(field(page, "Report")).toHaveValue("First words.");
  await field(page, "Report").fill("My words.");
  await maintainer.api("PATCH", path, { title: "Their title", body: "Their words." });
  await button(page, "Save").click();
  await expect(alert(page)).toContainText("was changed while you were editing it");
  await expect(region(page, "The other edit")).toContainText("+ Their words.");
  await expect(field(page, "Report")).toHaveValue("My words.");
  expect(await reporter.api("GET", path)).toMatchObject({ body: "Their words." });

  await button(page, "Save").click();
  await expect(button(page, "Save")).toBeHidden();
  expect(await reporter.api("GET", path)).toMatchObject({ title: "Their title", body: "My words." });
});

test("a reporter closes their issue with a comment, and reopens it", async ({ page, reporter }) => {
  await page.goto((await reporter.file()).path);
  await field(page, "Comment").fill("It was my own header.");
  await button(page, "Close with comment").click();
  await expect(field(page, "Fixed")).toBeChecked();
  await expect(field(page, "Fixed in ROCm")).toBeHidden();
  await field(page, "Invalid").check();
  await button(page, "Close as invalid").click();
  await expect(page.getByText("closed this as invalid")).toBeVisible();
  await expect(page.getByRole("article").nth(1)).toContainText("It was my own header.");
  await button(page, "Reopen issue").click();
  await expect(page.getByText(`${reporter.login} reopened this`)).toBeVisible();
});

test("a reporter makes their issue confidential", async ({ page, request, reporter }) => {
  const { path } = await reporter.file();
  await page.goto(path);
  await button(page, "Make confidential").click();
  await expect(page.getByText("made this confidential")).toBeVisible();
  await expect(button(page, "Show to all readers")).toBeHidden();
  expect((await request.get(path)).status()).toBe(404);
});

test("an editor that could not load can be left and opened again", async ({ page, reporter }) => {
  const { path } = await reporter.file({ body: "First words." });
  await page.goto(path);
  await page.route(path, (route) => route.abort());
  await button(page, "Edit issue").click();
  await expect(alert(page)).toContainText("The server did not answer.");
  await page.unroute(path);
  await button(page, "Cancel").click();
  await button(page, "Edit issue").click();
  await expect(field(page, "Report")).toHaveValue("First words.");
});
