import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import path from "node:path";

const NOT_BUILT_FROM = /\.test\.tsx?$|^lib\/(testing|db\/generated|analysis\/cases)$/;

/**
 * Changes when a file among the inputs is edited, added or removed.
 * @param {string} root
 * @param {string[]} inputs Files and folders, relative to the root.
 * @returns {string}
 */
export function fingerprint(root, inputs) {
  const hash = createHash("sha256");
  /** @param {string} input */
  function add(input) {
    if (NOT_BUILT_FROM.test(input)) return;
    const file = path.join(root, input);
    const stats = statSync(file, { throwIfNoEntry: false });
    if (stats?.isDirectory()) for (const name of readdirSync(file).sort()) add(`${input}/${name}`);
    else if (stats) hash.update(`${input}\0${stats.size}\0${stats.mtimeMs}\0`);
  }
  for (const input of inputs) add(input);
  return hash.digest("hex");
}

/**
 * Whether node_modules has what the lockfile lists, by npm's own record, whoever installed it.
 * @param {string} root
 * @returns {boolean}
 */
export function isInstalled(root) {
  const record = path.join(root, "node_modules/.package-lock.json");
  if (!existsSync(record)) return false;
  const installed = readPackages(record);
  return Object.entries(readPackages(path.join(root, "package-lock.json"))).every(
    ([place, wanted]) => place === "" || wanted.optional || installed[place]?.version === wanted.version,
  );
}

/**
 * @param {string} lockfile
 * @returns {Record<string, { version?: string, optional?: boolean }>}
 */
function readPackages(lockfile) {
  return JSON.parse(readFileSync(lockfile, "utf8")).packages;
}
