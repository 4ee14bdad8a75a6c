import { expect } from "@playwright/test";
import { crashLog } from "@/lib/testing/crash-log";
import { heading, link, region } from "./fixtures/locators";
import { test } from "./fixtures/test";

test.describe("on a new tracker", () => {
  test.use({ freshTracker: true });

  test("each part of the overview leads to the issues that it counts", async ({ page, site, reporter }) => {
    await site.setPublic(true);
    await page.goto("/overview");
    await expect(page.getByText("No open issue names a GPU.")).toBeVisible();
    await expect(page.getByText("No issue was opened or closed")).toBeVisible();

    await reporter.file({ body: crashLog() });
    await reporter.file({ body: crashLog({ rocm: "6.4.2" }) });
    await reporter.file({ body: crashLog(), confidential: true });
    await reporter.file({ body: crashLog({ target: "gfx1100", pass: "SI Fold Operands", message: "bad fold" }) });
    for (const [chart, name, count] of [
      ["Open bugs by target and ROCm release", "2 open on gfx942, ROCm 6.4", 2],
      ["Open bugs by target and ROCm release", "1 open on gfx1100", 1],
      ["Failing passes", "Greedy Register Allocator 2", 2],
      ["Most frequent signatures", /no lane left.* 2$/, 2],
      ["Opened and closed", /^3 opened in/, 3],
    ] as const) {
      await page.goto("/overview");
      await link(region(page, chart), name).click();
      await expect(link(page, `${count} Open`)).toBeVisible();
    }
  });
});

test("a target's page is reached from a crash, from the list and by a product's name", async ({ page, reporter }) => {
  const body = crashLog({ target: "gfx908", rocm: "5.6.1", message: "an accumulator is out of reach" });
  await page.goto((await reporter.file({ title: "Accumulators run out", body })).path);
  await link(region(page, "Crash details"), /MI100/).click();
  await expect(heading(page)).toHaveText("gfx908");
  await expect(link(page, "Accumulators run out")).toBeVisible();
  await link(region(page, "Latest ROCm releases"), /^ROCm 5\.6 /).click();
  await expect(page).toHaveURL(/rocm%3A5\.6/);
  await expect(link(page, "Accumulators run out")).toBeVisible();

  await page.goto("/targets");
  await link(region(page, "CDNA3"), "gfx942").click();
  await expect(page.getByRole("definition").filter({ hasText: "MI300X" })).toBeVisible();
  await page.goto("/targets/Radeon RX 7900 XTX");
  await expect(page).toHaveURL("/targets/gfx1100");
  expect((await page.goto("/targets/toaster"))?.status()).toBe(404);
});
