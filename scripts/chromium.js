import { existsSync } from "node:fs";
import path from "node:path";
import { nodeTool, run } from "../bin/run.js";

// The headless shell opens a page with far less work than the whole browser.
const NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

/**
 * The browser for the tests: ICEBOX_CHROMIUM, else one on PATH, else Playwright's own.
 * @returns {Promise<string | undefined>}
 */
export async function findChromium() {
  const chosen = process.env.ICEBOX_CHROMIUM;
  if (chosen && !existsSync(chosen)) throw new Error(`ICEBOX_CHROMIUM is ${chosen}, which does not exist.`);
  if (chosen) return chosen;

  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  const { chromium } = await import("@playwright/test");
  return [...onPath, chromium.executablePath()].find((file) => existsSync(file));
}

/** @returns {boolean} Whether one was installed. */
export function installChromium() {
  console.error("Installing Chromium for the browser tests...");
  const isRoot = process.getuid?.() === 0;
  // The download comes without the system libraries that it needs, which only root can add.
  if (run(nodeTool("@playwright/test/cli.js", "install", "--no-shell", "chromium"))) {
    if (isRoot) run(nodeTool("@playwright/test/cli.js", "install-deps", "chromium"));
    return true;
  }
  return (
    isRoot &&
    run(["apt-get", "update"]) &&
    run(["apt-get", "install", "-y", "--no-install-recommends", "chromium"], { DEBIAN_FRONTEND: "noninteractive" })
  );
}
