import { mkdir, truncate, writeFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { alert, button, field, link, region } from "./fixtures/locators";
import { IR, PNG, SECRET } from "./fixtures/samples";
import { attachFile, confirm, download } from "./fixtures/steps";
import { test } from "./fixtures/test";
import { whenLive } from "./fixtures/watch-pages";

test.beforeEach(({ actAs, reporter }) => actAs(reporter));

for (const way of ["drop", "paste"]) {
  test(`a file is attached to a comment by a ${way}`, async ({ page, reporter }) => {
    await page.goto((await reporter.file()).path);
    await whenLive(page);
    await field(page, "Comment").evaluate(
      (box, { way, text }) => {
        const data = new DataTransfer();
        data.items.add(new File([text], "größe.ll"));
        const init = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
        box.dispatchEvent(way === "drop" ? new DragEvent(way, init) : new ClipboardEvent(way, init));
      },
      { way, text: IR },
    );
    await expect(field(page, "Private")).toBeVisible();
    await button(page, "Comment").click();
    expect(String(await download(link(page, "Download größe.ll")))).toBe(IR);
  });
}

test("an upload shows its progress, holds the form back and can be removed", async ({ page, context }) => {
  await page.goto("/issues/new");
  await whenLive(page);
  const network = await context.newCDPSession(page);
  const throttle = (uploadThroughput: number) =>
    network.send("Network.emulateNetworkConditions", {
      offline: false,
      latency: 0,
      downloadThroughput: -1,
      uploadThroughput,
    });
  await network.send("Network.enable");
  await throttle(50_000);
  await attachFile(page, "core.bin", Buffer.alloc(3_000_000));
  const bar = page.getByRole("progressbar", { name: "Uploading core.bin" });
  await expect(bar).toHaveAttribute("value", /^0\.\d+/);
  await expect(button(page, "Submit issue")).toBeDisabled();
  await button(page, "Remove core.bin").click();
  await expect(bar).toBeHidden();
  await expect(button(page, "Submit issue")).toBeEnabled();
});

test("a file over the limit is refused by name", async ({ page }, { outputDir }) => {
  const path = `${outputDir}/huge.o`;
  await mkdir(outputDir, { recursive: true });
  await writeFile(path, "");
  await truncate(path, 101 * 1024 * 1024);
  await page.goto("/issues/new");
  await field(page, "Attach files").setInputFiles(path);
  await expect(alert(page.getByRole("listitem").filter({ hasText: "huge.o" }))).toContainText(
    "over the limit of 100 MB",
  );
});

test("text is shown with line numbers, and an image inline", async ({ page, reporter }) => {
  const issue = await reporter.file();
  await reporter.attach(issue, "stencil.ll", IR);
  await reporter.attach(issue, "plot.png", PNG);
  await page.goto(issue.path);
  await expect(page.getByRole("img", { name: "plot.png" })).toHaveJSProperty("naturalWidth", 1);
  await link(page, "stencil.ll").click();
  await expect(region(page, "Contents")).toContainText(IR);
  await expect(region(page, "Contents").getByText("1 2 3", { exact: true })).toBeVisible();
});

for (const [name, markup] of [
  ["page.html", "<!doctype html><script>localStorage.ran = 1</script>"],
  ["drawing.svg", '<svg xmlns="http://www.w3.org/2000/svg"><script>localStorage.ran = 1</script></svg>'],
] as const) {
  test(`${name} is shown as text and never runs`, async ({ page, reporter }) => {
    const path = await reporter.attach(await reporter.file(), name, markup);
    await page.goto(path);
    await expect(region(page, "Contents")).toContainText(markup);
    const [file] = await Promise.all([
      page.waitForEvent("download"),
      page.evaluate((to) => location.assign(to), `${path}/raw`),
    ]);
    expect(file.suggestedFilename()).toBe(name);
    expect(await page.evaluate(() => localStorage.ran)).toBeUndefined();
    expect((await page.request.get(`${path}/raw`)).headers()).toMatchObject({
      "content-type": expect.stringMatching(/^text\/plain/),
      "content-security-policy": expect.stringContaining("sandbox"),
      "x-content-type-options": "nosniff",
    });
  });
}

test("its owner makes a file private, public again, and deletes it", async ({ page, request, reporter }) => {
  const issue = await reporter.file();
  const path = await reporter.attach(issue, "stencil.ll", IR);
  const visitorGets = async () => (await request.get(`${path}/raw`)).status();
  await page.goto(path);
  await button(page, "Make private").click();
  await expect.poll(visitorGets).toBe(404);
  await confirm(button(page, "Make public"), "Make public");
  await expect(button(page, "Make private")).toBeVisible();
  expect(await visitorGets()).toBe(200);
  await confirm(button(page, "Delete"), "Delete file");
  await expect(page).toHaveURL(issue.path);
  expect(await visitorGets()).toBe(404);
});

test("a long file name does not squeeze the warning about its secret", async ({ page }) => {
  await page.goto("/issues/new");
  await attachFile(page, "stencil-hip-amdgcn-amd-amdhsa-gfx942-with-every-option-on.log", SECRET);
  const warning = page.getByText("Made private, since it holds a secret");
  await expect(warning).toBeVisible();
  expect((await warning.boundingBox())?.height).toBeLessThan(24);
});

test("a download states its length", async ({ request, reporter }) => {
  const log = IR.repeat(100);
  const response = await request.get(`${await reporter.attach(await reporter.file(), "build.log", log)}/raw`);
  expect(response.headers()["content-length"]).toBe(String(log.length));
  expect(await response.text()).toBe(log);
});
