import { expect, type Page } from "@playwright/test";
import { crashLog } from "@/lib/testing/crash-log";
import { alert, field, heading, link, region } from "./fixtures/locators";
import { unique } from "./fixtures/site";
import { download } from "./fixtures/steps";
import { test } from "./fixtures/test";
import { whenLive } from "./fixtures/watch-pages";

const rows = (page: Page) => page.getByRole("list", { name: "Issues" }).getByRole("listitem");

async function search(page: Page, query: string) {
  await field(page, "Search issues").fill(query);
  await field(page, "Search issues").press("Enter");
  await page.waitForURL((url) => url.searchParams.get("q") === query);
}

test.describe("on a tracker of its own", () => {
  test.use({ freshTracker: true });

  test("each of a maintainer's questions takes one query", async ({ page, site, actAs }) => {
    const maintainer = await site.addPerson("maintainer");
    await site.setPublic(false);
    const file = (title, details) =>
      maintainer.file({ title, body: crashLog({ frame: "llvm::RAGreedy::trySplit", kernel: "plain", ...details }) });
    await file("Wanted", { rocm: "6.10.0" });
    await file("Too old", { rocm: "6.1.2", frame: "llvm::SIFrameLowering::emitPrologue" });
    await file("Other pass", { pass: "SI Fold Operands", kernel: "_Z7k_entryI12WinogradConvEvNT_4ArgsE" });
    for (const [title, target, rocm] of [
      ["Fixed on RDNA3", "gfx1101", "7.0.1"],
      ["Fixed later", "gfx1100", "7.1.0"],
      ["Fixed on CDNA2", "gfx90a", "7.0.1"],
    ]) {
      await maintainer.api("PATCH", (await file(title, { target })).path, { stateReason: "fixed", fixedIn: { rocm } });
    }
    await actAs(maintainer);
    await page.goto("/issues");

    const answers = {
      "is:open gfx942 pass:greedy rocm:>=6.2": ["Wanted"],
      MI300X: ["Other pass", "Too old", "Wanted"],
      emitPrologue: ["Too old"],
      nogradCo: ["Other pass"],
      "fixed-in:7.0.1 family:RDNA3": ["Fixed on RDNA3"],
    };
    for (const [query, titles] of Object.entries(answers)) {
      await search(page, query);
      await expect(rows(page), query).toContainText(titles);
      await expect(rows(page), query).toHaveCount(titles.length);
    }
  });
});

test("the box completes terms and values, and facets narrow in one click", async ({ page, reporter }) => {
  const word = unique("zebra").replace("-", "");
  await reporter.file({ title: "On the big one", body: `A ${word} kernel.\n${crashLog({ target: "gfx950" })}` });
  await reporter.file({ title: "On the small one", body: `A ${word} kernel.\n${crashLog({ target: "gfx1103" })}` });
  await page.goto("/issues?q=");
  await whenLive(page);
  const box = field(page, "Search issues");
  await box.pressSequentially(`${word} tar`);
  await box.press("Tab");
  await box.pressSequentially("mi355");
  await expect(page.getByRole("option")).toHaveText([/^gfx950/]);
  await box.press("ArrowDown");
  await box.press("Enter");
  await expect(box).toHaveValue(`${word} target:gfx950 `);
  await box.press("Enter");
  await expect(rows(page)).toHaveText([/On the big one/]);
  await expect(rows(page).locator("mark")).toHaveText(word);

  await link(region(page, "Target"), "gfx950 1").click();
  await expect(rows(page)).toHaveCount(2);
  await link(region(page, "Family"), "RDNA3 1").click();
  await expect(box).toHaveValue(`${word} family:RDNA3 `);
  await expect(rows(page)).toHaveText([/On the small one/]);
  expect(String(await download(link(page, "CSV")))).toMatch(/^\ufeff"number".*\r\n\d+,"On the small one",.*\r\n$/);
});

test("a pasted dump finds its crash, a number its issue, and a slip its correction", async ({ page, reporter }) => {
  const message = `Cannot select: intrinsic %llvm.amdgcn.${unique("op").replace(/[\d-]/g, (digit) => "ghijklmnopq"[Number(digit)] ?? "")}`;
  const issue = await reporter.file({ title: "Pasted before", body: crashLog({ message }) });
  await page.goto("/issues");
  await whenLive(page);
  await field(page, "Search issues").evaluate(
    (box, text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
    },
    crashLog({ message, target: "gfx90a" }),
  );
  await expect(field(page, "Search issues")).toHaveValue(/^signature:/);
  await expect(rows(page)).toHaveText([/Pasted before/]);

  await search(page, "label:crsh");
  await expect(alert(page).locator("mark")).toHaveText("crsh");
  await expect(link(page, "Search for label:crash")).toBeVisible();

  await field(page, "Search issues").fill(`#${issue.number}`);
  await field(page, "Search issues").press("Enter");
  await expect(heading(page)).toContainText("Pasted before");
});
