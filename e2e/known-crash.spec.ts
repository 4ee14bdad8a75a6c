import { randomInt } from "node:crypto";
import { expect, type Page } from "@playwright/test";
import { type CrashDetails, crashLog } from "@/lib/testing/crash-log";
import { button, field, heading, link, region } from "./fixtures/locators";
import { IR } from "./fixtures/samples";
import { attachFile, submitIssue } from "./fixtures/steps";
import { test } from "./fixtures/test";

/** A crash that no other test has. Its name is letters, since a signature masks numbers. */
function newBug() {
  const name = Array.from({ length: 10 }, () => String.fromCharCode(randomInt(103, 123))).join("");
  const bug = {
    message: `Cannot select: intrinsic %llvm.amdgcn.${name}`,
    pass: `Lower ${name} Bundles`,
    frame: `llvm::${name}Lowering::expandBundle`,
  };
  return { name, log: (details: CrashDetails = {}) => crashLog({ ...bug, ...details }) };
}

async function paste(page: Page, text: string) {
  await page.goto("/issues/new");
  await field(page, "Report").fill(text);
  return region(page, "Known issues like this");
}

test("a fixed crash is old news from an older release, and a regression from a newer one", async ({
  page,
  actAs,
  site,
  reporter,
  maintainer,
}) => {
  const { name, log } = newBug();
  const title = `Bundles of ${name} do not compile`;
  const first = await reporter.file({ title, body: log({ rocm: "6.4.3" }) });
  await actAs(maintainer);
  await page.goto(first.path);
  await button(page, "Close issue").click();
  await field(page, "Fixed in ROCm").fill("7.0.1");
  await button(page, "Close as fixed").click();
  await expect(page.getByText("Closed: fixed")).toBeVisible();

  await actAs(await site.addPerson("reporter"));
  const known = await paste(page, log({ rocm: "7.0.0", target: "gfx90a", kernel: "_Z4blurPf" }));
  await expect(link(known, new RegExp(title))).toBeVisible();
  await expect(page.getByText("Already fixed in ROCm 7.0.1.")).toBeInViewport();
  await expect(page.getByText("You are on ROCm 7.0.0: move to ROCm 7.0.1.")).toBeVisible();

  await field(page, "Report").fill(log({ rocm: "7.1.0", target: "gfx1201" }));
  await expect(page.getByText("Possible regression.")).toBeVisible();
  await field(page, "Title").fill(`${name} is back`);
  await submitIssue(page);
  await expect(page.getByText(`Possible regression. This is the crash of #${first.number}`)).toBeVisible();

  await test.step("the signature's page has both reports", async () => {
    await link(region(page, "Crash details"), new RegExp(`Cannot select.*${name}`, "i"))
      .last()
      .click();
    await expect(page).toHaveURL(/\/signatures\//);
    await expect(heading(page)).toContainText(name);
    await expect(page.getByRole("list", { name: "Issues" }).getByRole("listitem")).toHaveCount(2);
    await expect(page.getByRole("definition").nth(1).getByRole("link")).toHaveText(["ROCm 6.4.3", "ROCm 7.1.0"]);
  });

  await test.step("the releases list it as broken and as fixed", async () => {
    await page.goto("/releases");
    await link(page, "ROCm 6.4.3").click();
    const entry = region(page, "Known to be broken").getByRole("listitem").filter({ hasText: title });
    await link(entry, "fixed in 7.0.1").click();
    await expect(region(page, "Fixed in this release")).toContainText(title);
  });

  await test.step("the first reporter hears of it", async () => {
    await actAs(reporter);
    // Notifications are sent in the background.
    await expect(async () => {
      await page.goto("/notifications");
      const rows = await page.getByRole("listitem").filter({ hasText: title }).allInnerTexts();
      expect(rows).toEqual([expect.stringMatching(/regression/)]);
    }).toPass();
  });
});

test("a bare segfault in the pass of a fixed crash is possibly fixed", async ({ page, actAs, maintainer }) => {
  const { log } = newBug();
  const segfault = (rocm: string, kernel: string) =>
    `${log({ rocm, kernel }).replace(/^LLVM ERROR.*\n/, "")}Segmentation fault (core dumped)`;
  const { path, number } = await maintainer.file({ body: segfault("6.4.1", "_Z4scanPf") });
  await maintainer.api("PATCH", path, { state: "closed", stateReason: "fixed", fixedIn: { rocm: "7.0.1" } });
  await actAs(maintainer);
  const known = await paste(page, segfault("7.0.0", "_Z4blurPf").replace(/^ #.*\n/gm, ""));
  await expect(page.getByText(`Possibly fixed in ROCm 7.0.1. #${number}`)).toBeVisible();
  await expect(known.getByRole("listitem").filter({ hasText: `Add to #${number}` })).toContainText("Similar");
});

test("a report joins its match in one click, with its file", async ({ page, actAs, reporter, maintainer }) => {
  const { log } = newBug();
  const { number, path } = await maintainer.file({ body: log() });
  await actAs(reporter);
  const known = await paste(page, `Our blur kernel stops here too.\n\n${log({ target: "gfx1100", rocm: "6.3.3" })}`);
  await attachFile(page, "blur.ll", IR);
  await expect(field(page, "Private")).toBeVisible();
  await expect(page.getByText("This crash is known.")).toBeVisible();
  await button(known, `Add to #${number}`).click();
  await expect(page).toHaveURL(new RegExp(`${path}#comment-\\d+$`));
  await expect(page.locator(":target")).toContainText("Our blur kernel stops here too.");
  await expect(link(page.locator(":target"), "blur.ll")).toBeVisible();
  await expect(region(page, "Where it reproduces")).toContainText("gfx1100: fails on 6.3.3");
});

test("from the earlier report's sidebar, it is the later one that is closed", async ({ page, actAs, maintainer }) => {
  const { log } = newBug();
  const [original, repeat] = [await maintainer.file({ body: log() }), await maintainer.file({ body: log() })];
  await actAs(maintainer);
  await page.goto(original.path);
  await expect(region(page, "Possible duplicates")).toContainText(`#${repeat.number}`);
  await expect(button(page, `Duplicate of #${repeat.number}`)).toHaveCount(0);
  await button(page, `Close #${repeat.number} as a duplicate`).click();
  await expect(region(page, "Duplicates")).toContainText(`#${repeat.number}`);
  expect(await maintainer.api("GET", original.path)).toMatchObject({ state: "open" });
});

test("a duplicate is closed from the sidebar, reopened, and told apart for good", async ({
  page,
  pageOf,
  actAs,
  reporter,
  maintainer,
}) => {
  const { log } = newBug();
  const original = await reporter.file({ title: "The first report", body: log() });
  const repeat = await reporter.file({ title: "The second report", body: log({ target: "gfx1030" }) });
  const match = region(page, "Possible duplicates").getByRole("listitem").filter({ hasText: "The first report" });
  await actAs(maintainer);
  await page.goto(repeat.path);
  await expect(match).toContainText("Same crash");
  await button(match, `Duplicate of #${original.number}`).click();
  await expect(page.getByText(`closed this as a duplicate of #${original.number}`)).toBeVisible();

  const other = await pageOf(reporter);
  const targets = region(other, "Where it reproduces").getByRole("columnheader");
  await other.goto(original.path);
  await expect(region(other, "Duplicates")).toContainText("The second report");
  await expect(targets).toHaveText(["gfx942", "gfx1030"]);

  await button(page, "Reopen issue").click();
  await expect(page.getByText("reopened this")).toBeVisible();
  await other.reload();
  await expect(targets).toHaveText(["gfx942"]);
  await expect(region(other, "Duplicates")).toBeHidden();

  await button(match, "Not a duplicate").click();
  await expect(match).toBeHidden();
  const { items } = await maintainer.api<{ items: { number: number }[] }>("GET", `${original.path}/similar`);
  expect(items.map(({ number }) => number)).not.toContain(repeat.number);
});
