import { closeSync, existsSync, openSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { fingerprint, isInstalled } from "./freshness.js";
import { nodeTool, ROOT, run } from "./run.js";

/**
 * @typedef {object} Step
 * @property {string} title
 * @property {string[]} inputs
 * @property {string} output The folder that it writes, which also keeps the inputs' fingerprint.
 * @property {() => boolean | Promise<boolean>} make
 */

const CLIENT_INPUTS = ["package-lock.json", "prisma/schema.prisma"];
const CLI_INPUTS = [...CLIENT_INPUTS, "tsconfig.json", "bin/build.js", "lib"];

/** @type {Step} */
const PRISMA_CLIENT = {
  title: "Generating the database client",
  inputs: CLIENT_INPUTS,
  output: "lib/db/generated",
  make: () => run(nodeTool("prisma/build/index.js", "generate", "--no-hints")),
};

/** @type {Step} */
const CLI = { title: "Bundling the command line", inputs: CLI_INPUTS, output: "dist", make: bundle };

/** @type {Step} */
const WEB = {
  title: "Building the web app",
  inputs: [...CLI_INPUTS, "app", "components", "public", "next.config.js", "postcss.config.js", "postcss.config.mjs"],
  output: ".next",
  make: buildWeb,
};

/**
 * A packed Icebox comes built, and without its source.
 * @returns {boolean}
 */
export function isCheckout() {
  return existsSync(path.join(ROOT, "lib"));
}

/**
 * Installs and builds whatever is out of date. Ends the process if a step fails.
 * @param {{ web: boolean }} wanted
 * @returns {Promise<void>}
 */
export async function build({ web }) {
  if (!isInstalled(ROOT)) {
    // No dependency needs its scripts, and our own `prepare` would lead back here.
    const flags = ["--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"];
    await perform("Installing dependencies", () => run(["npm", "ci", ...flags]));
  }

  const steps = [PRISMA_CLIENT, CLI, ...(web ? [WEB] : [])];
  if (steps.every(isCurrent)) return;

  // Commands started together take turns, and the later ones find the work done.
  const { waitForLock } = await import("fs-native-extensions");
  const lock = openSync(path.join(ROOT, "node_modules/.icebox-build.lock"), "a");
  await waitForLock(lock);
  for (const step of steps) {
    if (isCurrent(step)) continue;
    // Taken first, so that an edit during the build counts as a change.
    const built = fingerprint(ROOT, step.inputs);
    rmSync(stampFile(step), { force: true });
    await perform(step.title, step.make);
    writeFileSync(stampFile(step), built);
  }
  closeSync(lock);
}

/**
 * @param {Step} step
 * @returns {string}
 */
function stampFile(step) {
  return path.join(ROOT, step.output, ".built-from");
}

/**
 * @param {Step} step
 * @returns {boolean}
 */
function isCurrent(step) {
  return existsSync(stampFile(step)) && readFileSync(stampFile(step), "utf8") === fingerprint(ROOT, step.inputs);
}

/**
 * @param {string} title
 * @param {Step["make"]} make
 * @returns {Promise<void>}
 */
async function perform(title, make) {
  console.error(`${title}...`);
  if (await make()) return;
  console.error(`${title} failed.`);
  process.exit(1);
}

/** @returns {boolean} */
function buildWeb() {
  if (!run(nodeTool("next/dist/bin/next", "build"), { NODE_ENV: "production" })) return false;
  // Next notes where it was built, which a package should not tell, and does not look there when it serves.
  const manifest = path.join(ROOT, ".next/required-server-files.json");
  writeFileSync(manifest, readFileSync(manifest, "utf8").replaceAll(JSON.stringify(ROOT), '"."'));
  return true;
}

/** @returns {Promise<boolean>} */
async function bundle() {
  const esbuild = await import("esbuild");
  rmSync(path.join(ROOT, "dist"), { recursive: true, force: true });
  const bundling = esbuild.build({
    absWorkingDir: ROOT,
    entryPoints: {
      cli: "lib/cli/main.ts",
      "analysis-worker": "lib/analysis-thread/worker.ts",
      "embedded-database": "lib/db/embedded/main.ts",
    },
    outdir: "dist",
    bundle: true,
    // A command loads only its own chunks.
    splitting: true,
    packages: "external",
    platform: "node",
    format: "esm",
    target: "node20.19",
    logLevel: "warning",
  });
  // esbuild has already printed its errors.
  return bundling.then(
    () => true,
    () => false,
  );
}
