import assert from "node:assert/strict";
import type { Locator, Page } from "@playwright/test";
import { percentile, spread } from "../statistics";
import type { Rows } from "../table";

const SLOWDOWN = 4;
const TYPED = "It also fails on gfx90a with the same flags.";
const KEY_PAUSE_MS = 120;
/** Long enough for the draft to be saved and read, which the next key then meets. */
const THINKING_PAUSE_MS = 900;
const SCROLL_FRAMES = 180;

/** `act` answers with the time of each step. The main thread's CPU time holds even on a busy machine. */
async function slowedDown(page: Page, act: () => Promise<number[]>): Promise<Rows[string]> {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  await devtools.send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
  const before = await devtools.send("Performance.getMetrics");
  const times = await act();
  const after = await devtools.send("Performance.getMetrics");
  function eachStep(metric: string): number {
    const [from = 0, to = 0] = [before, after].map(({ metrics }) => metrics.find(({ name }) => name === metric)?.value);
    return ((to - from) * 1000) / times.length;
  }
  return {
    ...spread(times),
    longest: percentile(times, 100),
    "CPU a step": eachStep("TaskDuration"),
    "in scripts": eachStep("ScriptDuration"),
    "in layout": eachStep("LayoutDuration"),
  };
}

/** Times each key from its press to the frame that shows it. */
export async function typeBesidePaste(box: Locator, paste: string): Promise<Rows[string]> {
  const page = box.page();
  await box.click();
  await page.evaluate((text) => navigator.clipboard.writeText(text), paste);
  await page.keyboard.press("ControlOrMeta+V");
  await page.waitForTimeout(2 * THINKING_PAUSE_MS);
  const delays = await box.evaluateHandle((element) => {
    const times: number[] = [];
    element.addEventListener("keydown", ({ timeStamp }) =>
      requestAnimationFrame(() => setTimeout(() => times.push(performance.now() - timeStamp))),
    );
    return times;
  });
  const row = await slowedDown(page, async () => {
    for (const [index, key] of [...TYPED].entries()) {
      await page.keyboard.press(key);
      await page.waitForTimeout(index % 15 === 14 ? THINKING_PAUSE_MS : KEY_PAUSE_MS);
    }
    await page.waitForFunction(([times, count]) => times.length === count, [delays, TYPED.length] as const);
    return delays.jsonValue();
  });
  const unfold = page.getByRole("button", { name: "Show it in the box" });
  const isFolded = await unfold.isVisible();
  if (isFolded) await unfold.click();
  const expected = isFolded ? `${TYPED}\n${paste}` : paste + TYPED;
  assert((await box.inputValue()) === expected, "The box does not hold what was pasted and typed.");
  return row;
}

/** Times each frame while the view moves by so many pixels a frame. */
export async function scroll(view: Locator, pixels: number): Promise<Rows[string]> {
  const row = await slowedDown(view.page(), () =>
    view.evaluate(
      async (element, [step, frames]) => {
        const times: number[] = [];
        await new Promise(requestAnimationFrame);
        while (times.length < frames) {
          const start = performance.now();
          element.scrollTop += step;
          await new Promise(requestAnimationFrame);
          times.push(performance.now() - start);
        }
        return times;
      },
      [pixels, SCROLL_FRAMES] as const,
    ),
  );
  assert((await view.evaluate(({ scrollTop }) => scrollTop)) >= pixels * SCROLL_FRAMES, "The view did not scroll.");
  return row;
}
