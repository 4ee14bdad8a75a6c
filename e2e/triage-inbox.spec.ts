import { expect } from "@playwright/test";
import { crashLog } from "@/lib/testing/crash-log";
import { alert, button, field, heading, link, region } from "./fixtures/locators";
import { unique } from "./fixtures/site";
import { confirm } from "./fixtures/steps";
import { test } from "./fixtures/test";
import { whenLive } from "./fixtures/watch-pages";

test.describe("on a tracker of its own", () => {
  test.use({ freshTracker: true });

  test("ten issues are triaged without the mouse", async ({ page, site, actAs }) => {
    const [reporter, maintainer] = [await site.addPerson("reporter"), await site.addPerson("maintainer")];
    await site.setPublic(false);
    const names = ["alpha", "bravo", "alpha", null, "delta", "echo", "bravo", null, "hotel"];
    for (const [index, name] of names.entries()) {
      const body = name ? crashLog({ message: `Cannot select: intrinsic %llvm.amdgcn.${name}` }) : "It broke.";
      await reporter.file({ title: `Report ${index + 1}`, body });
    }
    await reporter.file({ title: "Report 10", body: "The installer wants a package." });
    await actAs(maintainer);
    await page.goto("/issues");
    await whenLive(page);
    const { keyboard } = page;
    const dialog = page.getByRole("dialog");
    await keyboard.type("gt");

    async function decide(number, act) {
      await expect(page.getByRole("heading", { name: `Report ${number} #${number}` })).toBeVisible();
      await whenLive(page);
      await expect(button(page, "Confirm")).toBeEnabled();
      await act();
    }
    const press = (key) => () => keyboard.press(key);
    async function ask() {
      await keyboard.press("3");
      await expect(field(dialog, "Question")).toHaveValue(/Which GPU is this on\?/);
      await keyboard.press("Control+Enter");
    }
    async function closeAsWontFix() {
      await keyboard.press("4");
      await expect(field(dialog, "Fixed")).toBeFocused();
      await keyboard.press("ArrowUp");
      await keyboard.press("Enter");
    }
    async function closeAsDuplicateOf6() {
      await keyboard.press("2");
      await expect(field(dialog, "Duplicate of")).toBeFocused();
      await keyboard.type("#6\n");
    }

    // #3 has the same crash, but is the later report.
    await expect(region(page, "Possible duplicates")).toContainText("Report 3");
    await expect(button(page, "Duplicate of…")).toBeVisible();
    await decide(1, press("1"));
    await decide(2, press("j"));
    await decide(3, press("k"));
    const decisions = [
      press("1"),
      press("2"),
      ask,
      closeAsWontFix,
      press("1"),
      press("2"),
      ask,
      press("1"),
      closeAsDuplicateOf6,
    ];
    for (const [index, act] of decisions.entries()) await decide(index + 2, act);
    await expect(page.getByText("Nothing to triage")).toBeVisible();

    const { items } = await maintainer.api("GET", "/issues?q=sort:created-asc");
    const outcomes = items.map(
      ({ labels, stateReason, duplicateOf }) => duplicateOf ?? stateReason ?? labels.find((name) => name !== "crash"),
    );
    expect(outcomes).toEqual([
      "confirmed",
      "confirmed",
      1,
      "needs-info",
      "wont-fix",
      "confirmed",
      2,
      "needs-info",
      "confirmed",
      6,
    ]);

    await reporter.api("POST", "/issues/8/comments", { body: "It is an MI210." });
    await page.reload();
    await decide(8, press("o"));
    await expect(page).toHaveURL("/issues/8");
  });
});

test("some issues, or all that match, are edited at once", async ({ page, actAs, maintainer }) => {
  const word = unique("batch");
  const issues = [];
  for (let index = 0; index < 27; index++) issues.push(await maintainer.file({ title: `${word} ${index}` }));
  const count = async (query) =>
    (await maintainer.api("GET", `/issues?q=${encodeURIComponent(`${word} ${query}`)}`)).total;
  await actAs(maintainer);
  await page.goto(`/issues?q=is:open+${word}`);
  await whenLive(page);

  await page.keyboard.type("jxjjx");
  await expect(page.getByText("2 selected")).toBeVisible();
  await page.keyboard.press("l");
  await page.getByRole("combobox", { name: "Add label" }).fill("hang");
  await expect(page.getByRole("option")).toHaveCount(1);
  await page.keyboard.press("Enter");
  await expect(page.getByText("Changed 2 issues.")).toBeVisible();
  expect(await count("label:hang")).toBe(2);

  await field(page, "Select all on this page").check();
  await button(page, "Select all 27").click();
  await button(page, "Mark as").click();
  await confirm(page.getByRole("option", { name: "Closed: invalid" }), "Change them all");
  await expect(page.getByText("No issue matches")).toBeVisible();
  expect(await count("reason:invalid")).toBe(27);
  await page.goto(issues[0].path);
  await expect(page.getByText("closed this as invalid")).toBeVisible();
});

test("keys work on an issue, are listed, and can be turned off", async ({ page, actAs, maintainer }) => {
  const issue = await maintainer.file({ body: "Only this sentence." });
  await actAs(maintainer);
  await page.goto(issue.path);
  await whenLive(page);
  await page.getByText("Only this sentence.").selectText();
  await page.keyboard.press("r");
  await page.keyboard.type("*Agreed*, close call");
  await expect(field(page, "Comment")).toHaveValue("> Only this sentence.\n\n*Agreed*, close call");
  await page.keyboard.press("Control+Shift+P");
  await expect(page.getByRole("emphasis")).toHaveText("Agreed");

  await page.keyboard.press("?");
  await field(page.getByRole("dialog", { name: "Keyboard shortcuts" }), "Use single-key shortcuts").uncheck();
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toBeHidden();
  await page.keyboard.press("l");
  await expect(button(page, "Edit labels")).toHaveAttribute("aria-expanded", "false");
  await page.evaluate(() => localStorage.clear());
  await page.keyboard.press("l");
  await expect(button(page, "Edit labels")).toHaveAttribute("aria-expanded", "true");
});

test("a change of state shows at once, and rolls back when it is refused", async ({
  page,
  actAs,
  reporter,
  maintainer,
}) => {
  const issue = await reporter.file();
  await reporter.api("PATCH", issue.path, { stateReason: "invalid" });
  await actAs(reporter);
  await page.goto(issue.path);
  await maintainer.api("PATCH", issue.path, { locked: true });
  let answer = () => {};
  const held = new Promise((resolve) => {
    answer = resolve;
  });
  await page.route(`**${issue.path}`, (route) => held.then(() => route.continue()));
  await button(page, "Reopen issue").click();
  await expect(page.getByText("Open", { exact: true })).toBeVisible();
  answer();
  await expect(alert(page)).toContainText("is locked");
  await expect(page.getByText("Open", { exact: true })).toBeHidden();
});

test("an earlier title is deleted from the timeline", async ({ page, actAs, reporter, maintainer }) => {
  const issue = await reporter.file({ title: "Fails on the Marmot prototype" });
  await maintainer.api("PATCH", issue.path, { title: "Fails on a prototype" });
  await actAs(reporter);
  await page.goto(issue.path);
  await expect(page.getByText("Marmot")).toBeVisible();
  await expect(button(page, "Delete this entry")).toHaveCount(0);
  await actAs(maintainer);
  await page.reload();
  await confirm(button(page, "Delete this entry"), "Delete entry");
  await expect(page.getByText("deleted an entry of this timeline")).toBeVisible();
  await page.reload();
  expect(await page.content()).not.toContain("Marmot");
});

test("a maintainer links, hides, locks and deletes", async ({ page, actAs, pageOf, reporter, maintainer }) => {
  const [earlier, issue] = [await reporter.file(), await reporter.file({ title: unique("Spam") })];
  await maintainer.api("POST", `${issue.path}/comments`, { body: `Buy watches, see #${earlier.number}` });
  await actAs(maintainer);
  await page.goto(earlier.path);
  await link(page, new RegExp(`^Spam.* #${issue.number}$`)).click();

  await button(page, "Add a link").click();
  await field(page, "Address").fill("https://github.com/llvm/llvm-project/pull/7");
  await button(page, "Add link").click();
  await expect(link(region(page, "Links"), "llvm/llvm-project#7")).toBeVisible();
  await button(page, "Comment actions").click();
  await button(page, "Hide").click();
  await button(page, "Lock").click();
  await expect(button(page, "Unlock")).toBeVisible();

  const theirs = await pageOf(reporter);
  await theirs.goto(new URL(issue.path, page.url()).href);
  await expect(theirs.getByText("only maintainers can add to it")).toBeVisible();
  expect(await theirs.content()).not.toContain("Buy watches");

  await confirm(button(page, "Delete issue"), "Delete for good");
  await expect(page).toHaveURL("/issues");
  await page.goto(issue.path);
  await expect(heading(page)).toHaveText("Nothing to see here");
});
