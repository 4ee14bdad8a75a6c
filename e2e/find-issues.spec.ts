import { expect, type Page } from "@playwright/test";
import { alert, button, field, heading, link } from "./fixtures/locators";
import { DUMP, REPORT } from "./fixtures/samples";
import { test } from "./fixtures/test";

const rows = (page: Page) => page.getByRole("list", { name: "Issues" }).getByRole("listitem");

async function search(page: Page, query: string) {
  await field(page, "Search issues").fill(query);
  await field(page, "Search issues").press("Enter");
  await page.waitForURL((url) => url.searchParams.get("q") === query);
}

test("gfx942 finds the issues that fail there, as does its product's name", async ({ page, reporter }) => {
  await reporter.file({ title: "Failing one", body: REPORT });
  await reporter.file({ title: "Other one", body: `It works on gfx942.\n\n${DUMP.replace("gfx942", "gfx908")}` });
  await page.goto("/issues");
  for (const words of ["gfx942", "MI300X", "stencil kernel compiles"]) {
    await search(page, `author:${reporter.login} ${words}`);
    await expect(rows(page)).toHaveText([/Failing one.*gfx942.*ROCm 6\.4\.1.*Instruction Selection/]);
  }
  await link(page, "Failing one").click();
  await expect(heading(page)).toContainText("Failing one");
});

test("the menus and the tabs narrow the list", async ({ page, maintainer }) => {
  await maintainer.file({ title: "Wanted", body: REPORT, labels: ["crash"] });
  await maintainer.file({ title: "Bare" });
  await maintainer.api("PATCH", (await maintainer.file({ title: "Done" })).path, { state: "closed" });
  for (const [menu, option] of [
    ["Label", "crash"],
    ["Target", "gfx942"],
    ["ROCm", "6.4"],
    ["Pass", "Selection"],
  ] as const) {
    await page.goto(`/issues?q=is:open author:${maintainer.login}`);
    await expect(rows(page)).toContainText(["Bare", "Wanted"]);
    await button(page, menu).click();
    await page.getByRole("option", { name: option }).first().click();
    await expect(rows(page)).toHaveText([/Wanted/]);
  }
  await page.goto(`/issues?q=is:open author:${maintainer.login}`);
  await button(page, "Sort").click();
  await link(page, "Oldest").click();
  await expect(rows(page)).toHaveText([/Wanted/, /Bare/]);
  await link(page, "1 Closed").click();
  await expect(rows(page)).toHaveText([/Done/]);
});

test("a long list is paged, both ways", async ({ page, reporter }) => {
  for (let count = 1; count <= 27; count++) await reporter.file({ title: `Failure ${count}.` });
  await page.goto(`/issues?q=author:${reporter.login}`);
  await expect(rows(page)).toHaveCount(25);
  await link(page, "Next").click();
  await expect(rows(page)).toHaveText([/Failure 2\./, /Failure 1\./]);
  await expect(link(page, "Next")).toBeHidden();
  await link(page, "Previous").click();
  await expect(rows(page).first()).toContainText("Failure 27.");
});

test("a mistake is named and put right, and a number leads to its issue", async ({ page, reporter }) => {
  const { number, path } = await reporter.file({ title: "Failing one", body: REPORT });
  await page.goto("/issues");
  await search(page, `author:${reporter.login} traget:gfx942`);
  await expect(alert(page)).toContainText("Did you mean target:?");
  await link(page, /^Search for/).click();
  await expect(rows(page)).toHaveText([/Failing one/]);
  await search(page, "(crash");
  await expect(alert(page)).toContainText("This parenthesis is never closed.");
  await search(page, `author:${reporter.login} zebra`);
  await expect(page.getByRole("heading", { name: "No issue matches" })).toBeVisible();
  await page.goto(`/issues?q=%23${number}`);
  await expect(page).toHaveURL(path);
});
