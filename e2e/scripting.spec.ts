import { expect } from "@playwright/test";
import { button, field, region } from "./fixtures/locators";
import { IR, REPORT } from "./fixtures/samples";
import { test } from "./fixtures/test";

test("a read-only token is made in the settings, which lead to the reference", async ({ page, actAs, reporter }) => {
  await actAs(reporter);
  await page.goto("/settings");
  await button(page, "New token").click();
  await field(page, "Name").fill("Dashboard");
  await field(page, "Read-only").check();
  await field(page, "Expires in days").fill("7");
  await button(page, "Create token").click();
  await expect(page.getByRole("dialog").getByRole("code")).toContainText("icebox_");
  await page.keyboard.press("Escape");
  await expect(region(page, "API tokens")).toContainText(/Dashboard.* read-only · expires in [67] days/);

  await page.getByRole("link", { name: "API reference" }).click();
  await page.getByText("File an issue.", { exact: true }).click();
  await expect(region(page, "Issues").locator("details[open]")).toContainText("confidential?: boolean");
});

test("a small public reproducer links to Compiler Explorer", async ({ page, actAs, reporter }) => {
  await actAs(reporter);
  await page.goto(await reporter.attach(await reporter.file({ body: REPORT }), "stencil.ll", IR));
  await expect(page.getByRole("link", { name: "Open in Compiler Explorer" })).toHaveAttribute(
    "href",
    /^https:\/\/godbolt\.org\/clientstate\//,
  );
});
