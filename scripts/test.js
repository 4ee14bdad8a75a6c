// `npm test`: installs and builds what is missing, runs Vitest and Playwright, and adds up their results.
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { build } from "../bin/build.js";
import { nodeTool, ROOT } from "../bin/run.js";
import { findChromium, installChromium } from "./chromium.js";

/** @typedef {{ passed: number, failed: number }} Tally */
/** @typedef {{ numPassedTests: number, numFailedTests: number }} VitestReport */
/** @typedef {{ stats: { expected: number, unexpected: number, flaky: number } }} PlaywrightReport */

/**
 * @template Report
 * @param {string[]} command
 * @param {string} reportFile Where the command writes its JSON report.
 * @param {(report: Report) => Tally} count
 * @returns {Tally}
 */
function runSuite([program = "", ...args], reportFile, count) {
  const env = { ...process.env, NODE_ENV: /** @type {const} */ ("test"), PLAYWRIGHT_JSON_OUTPUT_FILE: reportFile };
  const { status } = spawnSync(program, args, { cwd: ROOT, env, stdio: "inherit" });
  if (!existsSync(reportFile)) return { passed: 0, failed: 1 };
  const { passed, failed } = count(JSON.parse(readFileSync(reportFile, "utf8")));
  // A suite can fail with no failed test, as when a file does not load.
  return { passed, failed: status === 0 ? failed : Math.max(failed, 1) };
}

await build({ web: true });
if (!(await findChromium()) && !installChromium()) {
  console.error("The browser tests need Chromium. Install it, or set ICEBOX_CHROMIUM to its path.");
  process.exit(1);
}

const reports = mkdtempSync(path.join(os.tmpdir(), "icebox-reports-"));
const vitestFile = path.join(reports, "vitest.json");
const vitest = runSuite(
  nodeTool("vitest/vitest.mjs", "run", "--reporter=default", "--reporter=json", `--outputFile.json=${vitestFile}`),
  vitestFile,
  (/** @type {VitestReport} */ report) => ({ passed: report.numPassedTests, failed: report.numFailedTests }),
);
const playwright = runSuite(
  nodeTool("@playwright/test/cli.js", "test", "--reporter=list,json"),
  path.join(reports, "playwright.json"),
  (/** @type {PlaywrightReport} */ { stats }) => ({ passed: stats.expected, failed: stats.unexpected + stats.flaky }),
);
rmSync(reports, { recursive: true });

const failed = vitest.failed + playwright.failed;
console.log(`${vitest.passed + playwright.passed} passed, ${failed} failed`);
process.exitCode = failed === 0 ? 0 : 1;
