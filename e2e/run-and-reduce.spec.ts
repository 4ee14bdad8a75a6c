import { expect } from "@playwright/test";
import { compilersForTests } from "@/lib/compilers/testing";
import { reproducer } from "@/lib/testing/reproducer";
import { checkAccessibility } from "./fixtures/accessibility";
import { alert, button, field, link, region } from "./fixtures/locators";
import { test as base } from "./fixtures/test";

const { toolchains, skipReason } = await compilersForTests("running and reducing in the browser");
const test = base.extend({ trackerSettings: [{ ICEBOX_RUN_JOBS: "2" }, { scope: "worker" }] });
test.describe.configure({ mode: "default" });
test.skip(skipReason !== null, skipReason ?? "");

const DUMP = `LLVM ERROR: Cannot select: intrinsic %llvm.amdgcn.permlanex16
Stack dump:
0.\tProgram arguments: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a pipeline.ll -o out.s`;

test("a maintainer runs a file, and reduces it from 543 lines to under 25", async ({
  page,
  actAs,
  maintainer,
  reporter,
}) => {
  const issue = await reporter.file({ body: DUMP });
  await reporter.attach(issue, "pipeline-padded.ll", reproducer("pipeline-padded.ll"));
  await actAs(maintainer);
  await page.goto(issue.path);
  await link(page, "Run pipeline-padded.ll").click();
  await expect(field(page, "Targets")).toHaveValue("gfx90a");
  await checkAccessibility(page, "a new run");
  const proposed = await field(page, "Command").inputValue();
  await field(page, "Command").fill(`${proposed} -load=plugin.so`);
  await field(page, "Targets").fill("gfx90a, an abacus");
  await button(page, "Run").click();
  await expect(alert(page)).toContainText("not a GPU target");
  await field(page, "Targets").fill("gfx90a, gfx1030");
  await button(page, "Run").click();

  const results = region(page, "Results");
  await expect(results.getByRole("status")).toHaveText("Finished", { timeout: 45_000 });
  await expect(page.getByRole("list", { name: "Dropped arguments" })).toContainText("-load=plugin.so");
  await expect(region(page, "Output")).toContainText("Cannot select: intrinsic %llvm.amdgcn.permlanex16");
  await link(results, "compiles, inconclusive").last().click();
  await expect(region(page, "Output")).toContainText("No toolchain has shown the reported failure");
  const run = await maintainer.api("GET", new URL(page.url()).pathname);

  await button(page, "Reduce").click();
  await expect(page.getByRole("progressbar")).toBeVisible();
  await expect(region(page, "Reduction")).toContainText(`on ${toolchains[0].name} for gfx90a, with the same`, {
    timeout: 70_000,
  });
  await expect(region(page, "Reduction")).toContainText("from 543 lines");
  await checkAccessibility(page, "a run");
  await link(page, "Open the reduced file").click();
  await page.waitForURL(/attachments/);
  const reduced = await (await page.request.get(`${page.url()}/raw`)).text();
  expect(reduced).toMatch(/^; RUN: not .*llc .*gfx90a/);
  expect(reduced.trimEnd().split("\n").length).toBeLessThan(25);

  await link(page, "Run pipeline-padded.reduced.ll").click();
  await button(page, "Run").click();
  await expect(results.getByRole("status")).toHaveText("Finished", { timeout: 45_000 });
  const signatureIn = ({ results }) => results.find(({ verdict }) => verdict === "fails").signature;
  expect(signatureIn(await maintainer.api("GET", new URL(page.url()).pathname))).toBe(signatureIn(run));

  await actAs(reporter);
  await page.goto(issue.path);
  await expect(link(page, /^Run/)).toHaveCount(0);
  await expect(region(page, "Runs").getByRole("listitem")).toHaveCount(2);
  await link(region(page, "Where it reproduces"), "fails").first().click();
  await expect(region(page, "Output")).toContainText("Cannot select");
  await expect(button(page, /Reduce|Delete/)).toHaveCount(0);
});

test("a fenced block that compiles on the newest version is listed for closing", async ({
  page,
  actAs,
  maintainer,
}) => {
  const majors = toolchains.map(({ llvmMajor }) => llvmMajor);
  test.skip(!(majors[0] <= 19 && majors.at(-1) >= 22), "It needs LLVM 22 or later, and 19 or earlier.");
  const body = `On sm_70:\n\n\`\`\`llvm\n${reproducer("fence-publish.ll")}\`\`\``;
  const issue = await maintainer.file({ title: "A fence cannot be selected", body });
  await actAs(maintainer);
  await page.goto(issue.path);
  await link(page, "Run").click();
  await button(page, "Run").click();
  await expect(region(page, "Results")).toContainText("first fixed LLVM 2", { timeout: 45_000 });
  await expect(region(page, "Results").getByRole("status")).toHaveText("Finished");
  await page.goto("/triage");
  await link(page, "1 open issue works now").click();
  await link(page, "A fence cannot be selected").click();
  await expect(region(page, "Runs")).toContainText("may be ready to close");
  await checkAccessibility(page, "an issue with a run");
  await page.goto("/admin/compilers");
  await expect(region(page, "Workers")).toContainText(toolchains[0].name);
  await checkAccessibility(page, "the compilers");
});
