import { chromium, type Page } from "@playwright/test";
import { field, region } from "@/e2e/fixtures/locators";
import { whenLive } from "@/e2e/fixtures/watch-pages";
import { MEBIBYTE } from "@/lib/limits";
import { findChromium } from "@/scripts/chromium.js";
import { weighPage } from "../browser/page-weight";
import { scroll, typeBesidePaste } from "../browser/smoothness";
import { buildLog } from "../build-log";
import { json } from "../http";
import { isSelected, type Selection } from "../operations/catalog";
import { drawUpload } from "../operations/files";
import type { Stage } from "../stage";
import type { Rows, Table } from "../table";
import { repeat } from "./repeat";

type Measures = Record<string, (page: Page) => Promise<Rows[string]>>;

/** Just under the limit of a post, which leaves room to type. */
const PASTE_BYTES = 1_000_000;

function weights({ random, sample }: Stage): Measures {
  const paths = {
    "Load: list": "/issues",
    "Load: search": `/issues?q=${random.pick(sample.common).word}`,
    "Load: issue": `/issues/${random.pick(sample.repeated).number}`,
    "Load: issue with 300 comments": `/issues/${sample.longThread.number}`,
  };
  return Object.fromEntries(Object.entries(paths).map(([name, path]) => [name, (page) => weighPage(page, path)]));
}

function interactions(stage: Stage): Measures {
  const { random, sample, maintainer } = stage;
  const paste = buildLog(random, PASTE_BYTES);
  let logId: number | undefined;

  async function type(page: Page, path: string, label: string): Promise<Rows[string]> {
    await page.goto(path);
    await whenLive(page);
    return typeBesidePaste(field(page, label), paste);
  }

  async function scrollLog(page: Page, pixels: number): Promise<Rows[string]> {
    if (logId === undefined) {
      const { path, log } = drawUpload(stage, 20 * MEBIBYTE);
      logId = json<{ id: number }>(await maintainer.api(path, log)).id;
    }
    await page.goto(`/attachments/${logId}`);
    await region(page, "Contents").waitFor();
    return scroll(region(page, "Contents"), pixels);
  }

  return {
    "Type: new issue": (page) => type(page, "/issues/new", "Report"),
    "Type: comment": (page) => type(page, `/issues/${random.pick(sample.crashes).number}`, "Comment"),
    // What the browser itself takes.
    async "Type: a bare textarea"(page) {
      await page.goto("/robots.txt");
      await page.setContent('<textarea cols="100" rows="20" spellcheck="false"></textarea>');
      return typeBesidePaste(page.locator("textarea"), paste);
    },
    "Scroll: as with the wheel": (page) => scrollLog(page, 120),
    "Scroll: as with the scroll bar": (page) => scrollLog(page, 20_000),
  };
}

export async function measureInBrowser(stage: Stage, selection: Selection): Promise<Table[]> {
  const browser = await chromium.launch({ executablePath: await findChromium() });
  const { url } = stage.tracker;
  const [name = "", value = ""] = stage.maintainer.cookie.split("=");

  async function measureEach(measures: Measures): Promise<Rows> {
    const rows: Rows = {};
    for (const [title, measure] of Object.entries(measures).filter(([each]) => isSelected(each, selection))) {
      const context = await browser.newContext({ baseURL: url, permissions: ["clipboard-read", "clipboard-write"] });
      context.setDefaultTimeout(120_000);
      await context.addCookies([{ name, value, url }]);
      const results = await repeat(title, { requests: 1, warmUp: 0 }, async () => measure(await context.newPage()));
      rows[title] = results?.[0] ?? { result: "failed" };
      await context.close();
    }
    return rows;
  }

  try {
    return [
      { title: "With an empty cache", rows: await measureEach(weights(stage)) },
      { title: "1 MB paste and 20 MB log, CPU slowed 4 times, ms", rows: await measureEach(interactions(stage)) },
    ];
  } finally {
    await browser.close();
  }
}
