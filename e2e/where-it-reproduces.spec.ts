import { expect } from "@playwright/test";
import { button, field, link, region } from "./fixtures/locators";
import { test } from "./fixtures/test";
import { whenLive } from "./fixtures/watch-pages";

test("the table of a wrong result fills from what people say", async ({ page, actAs, site, reporter, maintainer }) => {
  const { path } = await reporter.file({
    title: "A prefix sum gives wrong results",
    body: "My scan kernel gives wrong results on gfx906 with ROCm 5.4.0: every 64th total is one short.",
  });
  const say = (body: string) => reporter.api<{ id: number }>("POST", `${path}/comments`, { body });
  const good = await say("It works on gfx906 with ROCm 5.2.3.");
  await say("It also fails on gfx906 with ROCm 5.3.2.");
  await say("Could someone try gfx1100 with ROCm 6.0.0?");
  await say("I get the same failure on gfx1030 with ROCm 5.4.0.");

  const card = region(page, "Where it reproduces");
  const cells = (version: string) => card.getByRole("row", { name: `ROCm ${version}` }).getByRole("cell");

  await test.step("the comments fill it, and a question does not", async () => {
    await actAs(await site.addPerson("reporter"));
    await page.goto(path);
    await expect(card).toContainText("gfx906: last good 5.2.3, first bad 5.3.2");
    await expect(card.getByRole("columnheader")).toHaveText(["gfx906", "gfx1030"]);
    await expect(cells("5.2.3")).toHaveText(["works", "untested"]);
    await expect(cells("5.4.0")).toHaveText(["fails", "fails"]);
    await link(card, "works").click();
    await expect(page).toHaveURL(`${path}#comment-${good.id}`);
    await expect(page.locator(":target")).toContainText("It works on gfx906");
  });

  await test.step("someone else sees it too, in two clicks", async () => {
    await button(card, "I see this too").click();
    await button(page, "It fails there").click();
    await expect(card.getByText("5 sightings")).toBeVisible();
  });

  await test.step("a maintainer dismisses a sighting", async () => {
    await actAs(maintainer);
    await page.reload();
    await whenLive(page);
    await card.getByText("5 sightings").click();
    await button(card.getByRole("listitem").filter({ hasText: "gfx1030" }), "Dismiss").click();
    await expect(button(card, "Restore")).toBeVisible();
    await expect(cells("5.4.0")).toHaveText(["fails", "untested"]);
  });

  await test.step("closing after one good run shows what nobody retested", async () => {
    await button(card, "Works for me").click();
    await field(page, "ROCm").fill("5.3.2");
    await button(page, "It works there").click();
    await expect(cells("5.3.2").first()).toHaveText("both");
    await button(page, "Close issue").click();
    await field(page, "Not reproducible").check();
    await expect(page.getByRole("list", { name: "Not retested" }).getByRole("listitem")).toHaveText([
      "gfx906 on ROCm 5.4.0",
    ]);
    await button(page, "Close as not reproducible").click();
    await expect(page.getByText("Closed: not reproducible")).toBeVisible();
  });
});
