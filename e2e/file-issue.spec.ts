import { randomBytes } from "node:crypto";
import { buffer } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { expect, type Page } from "@playwright/test";
import { pack } from "tar-stream";
import { alert, button, field, heading, link, region } from "./fixtures/locators";
import { DUMP, IR, PASS, REPORT, SECRET } from "./fixtures/samples";
import { attachFile, download, submitIssue } from "./fixtures/steps";
import { test } from "./fixtures/test";
import { whenLive } from "./fixtures/watch-pages";

test.beforeEach(async ({ page, actAs, reporter }) => {
  await actAs(reporter);
  await page.goto("/issues/new");
  await whenLive(page);
});

test("a dump and a file become an issue with facts and a title", async ({ page }) => {
  const bitcode = randomBytes(2_500_000);
  await field(page, "Report").fill(REPORT);
  for (const fact of [
    "Target: gfx942",
    "ROCm version: 6.4.1",
    `Failing pass: ${PASS}`,
    "Tool: llc",
    "Function: stencil(float*, int)",
  ]) {
    await expect(button(page, `${fact}. Correct`)).toBeVisible();
  }
  await expect(field(page, "Symptom")).toHaveValue("crash");
  await expect(field(page, "Failure kind")).toHaveValue("fatal-error");
  await expect(field(page, "Title")).toHaveValue(/^Cannot select.*permlane16.* on gfx942$/);
  const title = await field(page, "Title").inputValue();
  await attachFile(page, "stencil.bc", bitcode);
  await expect(field(page, "Private")).toBeVisible();
  await submitIssue(page);

  await expect(heading(page)).toContainText(title);
  await expect(link(region(page, "Crash details"), "gfx942")).toBeVisible();
  expect((await download(link(page, "Download stencil.bc"))).equals(bitcode)).toBe(true);
});

test("a typed title outlasts the suggestions", async ({ page }) => {
  await field(page, "Title").fill("My own words");
  await field(page, "Report").fill(REPORT);
  await expect(button(page, "Target: gfx942. Correct")).toBeVisible();
  await submitIssue(page);
  await expect(heading(page)).toContainText("My own words");
});

test("facts are corrected before filing", async ({ page }) => {
  await field(page, "Report").fill(REPORT);
  await button(page, "Target: gfx942. Correct").click();
  await field(page, "Target").fill("toaster");
  await expect(page.getByText('"toaster" is not a GPU target or product')).toBeVisible();
  await field(page, "Target").fill("MI250X");
  await button(page, "ROCm version: 6.4.1. Correct").click();
  await field(page, "ROCm version").fill("5.7");
  await field(page, "ROCm version").press("Enter");
  await expect(button(page, "ROCm version: 5.7. Correct")).toBeFocused();
  await button(page, "Undo the correction of ROCm version").click();
  await expect(button(page, "ROCm version: 6.4.1. Correct")).toBeFocused();
  await submitIssue(page);

  const card = region(page, "Crash details");
  await expect(link(card, "gfx90a")).toHaveAttribute("title", "Set by a person");
  await expect(link(card, "6.4.1")).toBeVisible();
});

test("a wrong result asks for both outputs", async ({ page }) => {
  await field(page, "Report").fill("See the sums below.");
  await field(page, "Title").fill("Reduction on gfx1100");
  await expect(field(page, "Expected output")).toBeHidden();
  await field(page, "Symptom").selectOption("Wrong result");
  await field(page, "Expected output").fill("sum = 4096");
  await field(page, "Actual output").fill("sum = 4032");
  await submitIssue(page);
  await expect(link(region(page, "Crash details"), "Wrong result")).toBeVisible();
  await expect(page.getByRole("article")).toContainText(/Expected output\s*sum = 4096\s*Actual output\s*sum = 4032/);
});

test("the checklist says what is missing, until it is there", async ({ page }) => {
  const items = region(page, "What a maintainer will ask for").getByRole("listitem");
  await field(page, "Report").fill("hipcc falls over on my kernel.");
  await expect(items).toContainText(["GPU: missing", "Version: missing", "Command: missing", "Reproducer: missing"]);
  await field(page, "Report").fill(`${REPORT}\n\nThe reproducer is at https://files.example.com/stencil`);
  await expect(items).toContainText(["GPU: given", "Version: given", "Command: given", "as a private attachment"]);
  await attachFile(page, "stencil.ll", IR);
  await expect(items.last()).toHaveText("Reproducer: given");
});

test("a conflict is shown, and the log wins over the form", async ({ page }) => {
  const conflict = page.getByRole("status").filter({ hasText: /says gfx1100, but .* says gfx942/ });
  await field(page, "Report").fill(`### GPU\n\nRadeon RX 7900 XTX\n\n### Problem Description\n\n${DUMP}`);
  await expect(conflict).toBeVisible();
  await submitIssue(page);
  await expect(conflict).toBeVisible();
});

test("a secret in the text is masked, and its author told", async ({ page, reporter }) => {
  await field(page, "Report").fill(`export GITHUB_TOKEN=${SECRET}\n${DUMP}`);
  await expect(page.getByText("(GitHub token) will be masked")).toBeVisible();
  const path = await submitIssue(page);
  await expect(page.getByText("A secret in your text was masked")).toBeVisible();
  await expect(page.getByRole("article")).toContainText("GITHUB_TOKEN=[masked]");
  expect(JSON.stringify(await reporter.api("GET", path))).not.toContain(SECRET);
});

test("a log with a secret is made private, and left as it is", async ({ page, request }) => {
  const log = `cloning with ${SECRET}\n`;
  await field(page, "Title").fill("The nightly build fails");
  await attachFile(page, "ci.log", log);
  await expect(page.getByText("Made private, since it holds a secret (GitHub token)")).toBeVisible();
  await submitIssue(page);
  const anchor = link(page, "Download ci.log");
  expect(String(await download(anchor))).toBe(log);
  expect((await request.get(String(await anchor.getAttribute("href")))).status()).toBe(404);
});

test("facts are read from a log inside an archive", async ({ page }) => {
  const tar = pack();
  tar.entry({ name: "logs/build.log" }, DUMP);
  tar.finalize();
  await attachFile(page, "logs.tar.gz", gzipSync(await buffer(tar)));
  await expect(button(page, "Target: gfx942. Correct")).toBeVisible();
  await submitIssue(page);
  await expect(link(region(page, "Crash details"), "6.4.1")).toHaveAttribute(
    "title",
    /logs\/build\.log, line \d+: .*rocm-6\.4\.1/,
  );
});

test("a double click files one issue", async ({ page, reporter }) => {
  await field(page, "Report").fill(REPORT);
  await button(page, "Submit issue").dblclick();
  await page.waitForURL(/\/issues\/\d+/);
  expect(await reporter.api("GET", "/issues?q=author:@me")).toMatchObject({ total: 1 });
});

test("an empty title is refused, and the report stays", async ({ page }) => {
  await field(page, "Report").fill("Something is off.");
  await button(page, "Submit issue").click();
  await expect(alert(page)).toHaveText("The title is empty.");
  await expect(field(page, "Report")).toHaveValue("Something is off.");
});

test("colour codes, CRLF and NUL bytes in a paste just work", async ({ page }) => {
  await field(page, "Report").fill(
    DUMP.replace("LLVM ERROR:", "\x1b[1;31mLLVM ERROR:\x1b[0m").replaceAll("\n", "\r\n").replace("Stack", "\0Stack"),
  );
  await submitIssue(page);
  await expect(link(region(page, "Crash details"), PASS)).toBeVisible();
  expect((await page.getByRole("article").getByRole("code").textContent())?.trimEnd()).toBe(DUMP);
});

test.describe("a long report", () => {
  const MEGABYTE = `${"x".repeat(1023)}\n`.repeat(1024);

  // Typing it, as fill() does, takes Chromium far longer than pasting.
  async function paste(page: Page, text: string) {
    await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await field(page, "Title").fill("A long log");
    await page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await field(page, "Report").press("ControlOrMeta+v");
  }

  test("of exactly 1 MB is filed whole", async ({ page, reporter }) => {
    await paste(page, MEGABYTE);
    const { body } = await reporter.api("GET", await submitIssue(page));
    expect(body === MEGABYTE).toBe(true);
  });

  test("one byte over is attached instead", async ({ page }) => {
    await paste(page, `${MEGABYTE}!`);
    await expect(alert(page)).toContainText("over the limit of 1 MB");
    await button(page, "Attach it as a file instead").click();
    await expect(field(page, "Report")).toHaveValue("");
    await submitIssue(page);
    expect(String(await download(link(page, "Download pasted.log"))) === `${MEGABYTE}!`).toBe(true);
  });
});

test("a very long paste is folded away, and stays part of the text", async ({ page, context, reporter }) => {
  const log = `${"[3/9] Building HIP object\n".repeat(9000)}${REPORT}`;
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await field(page, "Report").fill("It stops");
  await page.evaluate((text) => navigator.clipboard.writeText(text), log);
  await page.keyboard.press("ControlOrMeta+V");
  await page.keyboard.type(" here:");
  await expect(region(page, "Crash details")).toContainText("gfx942");
  await expect(field(page, "Report")).toHaveValue("It stops here:");
  await expect(button(page, "Show it in the box")).toBeVisible();
  const { body } = await reporter.api("GET", await submitIssue(page));
  expect(body === `It stops here:\n${log}`).toBe(true);
});
