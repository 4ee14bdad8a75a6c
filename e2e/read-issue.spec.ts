import { expect } from "@playwright/test";
import { button, heading, link, region } from "./fixtures/locators";
import { COMMAND, DUMP, REPORT } from "./fixtures/samples";
import { unique } from "./fixtures/site";
import { test } from "./fixtures/test";

test("a raw dump is shown as it was pasted, between Markdown", async ({ page, reporter, maintainer }) => {
  const other = await reporter.file();
  const { path } = await reporter.file({ body: `**Like** #${other.number}, @${maintainer.login}:\n${DUMP}` });
  await page.goto(path);
  const report = page.getByRole("article");
  await expect(report.getByRole("strong")).toHaveText("Like");
  await expect(link(report, `#${other.number}`)).toHaveAttribute("href", other.path);
  await expect(link(report, `@${maintainer.login}`)).toBeVisible();
  expect((await report.getByRole("code").textContent())?.trimEnd()).toBe(DUMP);
  await expect(report.getByRole("code").getByRole("link")).toHaveCount(0);
});

test("every link of the crash card is a search that finds the issue", async ({ page, reporter }) => {
  const title = unique("Stencil");
  const body = `${REPORT.replace("-O2", "-O2 -g")}\n\n$ llc --version\nAMD LLVM version 19.0.0git`;
  await page.goto((await reporter.file({ title, body })).path);
  const searches = await region(page, "Crash details")
    .getByRole("link")
    .evaluateAll((links) => links.map((link) => (link as HTMLAnchorElement).href));
  const terms = searches.map(
    (address) => /^\w+(?=:)/.exec(new URL(address).searchParams.get("q") ?? "")?.[0] ?? "message",
  );
  expect(terms).toEqual(
    expect.arrayContaining("message target rocm llvm pass tool opt frame symptom kind function flag".split(" ")),
  );
  for (const address of new Set(searches)) {
    await page.goto(address);
    await expect(link(page, title), address).toBeVisible();
  }
});

test("the card folds the stack's noise, copies the command and shows its sources", async ({
  page,
  context,
  reporter,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto((await reporter.file({ body: REPORT })).path);
  const card = region(page, "Crash details");
  await expect(card.getByText("← top frame")).toBeVisible();
  await expect(card.getByText("PrintStackTrace")).toBeHidden();
  await card.getByText(/frames of error handling/).click();
  await expect(card.getByText("PrintStackTrace")).toBeVisible();

  await button(card, "Copy command").click();
  await expect(button(card, "Copy command")).toHaveText("Copied");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(COMMAND);

  await card.getByText("Where each fact was read").click();
  await expect(card.getByRole("definition").filter({ has: page.getByRole("mark").getByText("gfx942") })).toContainText(
    "line 6",
  );
});

test("markup in a report is text", async ({ page, reporter }) => {
  const markup = "<img src=x onerror=alert(1)>";
  await page.goto(
    (await reporter.file({ title: markup, body: "<script>alert(1)</script> [run](javascript:alert(1))" })).path,
  );
  await expect(heading(page)).toContainText(markup);
  await expect(page.getByRole("article")).toContainText("<script>alert(1)</script>");
  await expect(link(page, "run")).toHaveCount(0);
});

test("a fold that is opened before the scripts arrive gets its contents", async ({ page, reporter }) => {
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route(/\.js(\?|$)/, (route) => released.then(() => route.continue()));
  await page.goto((await reporter.file({ body: REPORT })).path, { waitUntil: "commit" });
  await page.getByText("Where each fact was read").press("Enter");
  release();
  await expect(link(region(page, "Crash details"), "line 6").first()).toBeVisible();
});
