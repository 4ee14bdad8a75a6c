import fs from "node:fs";
import path from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { makeTemporaryFolder, removeFolder } from "../lib/testing/temporary-folder";
import { fingerprint, isInstalled } from "./freshness.js";

let root: string;

beforeEach(() => {
  root = makeTemporaryFolder();
});
afterEach(() => removeFolder(root));

function write(file: string, content: unknown) {
  fs.mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
  fs.writeFileSync(path.join(root, file), JSON.stringify(content));
}

test("adding, editing and removing source each change the fingerprint", () => {
  const seen = new Set();
  for (const change of [
    () => write("lib/a/b.ts", 1),
    () => write("lib/a/c.ts", 1),
    () => write("lib/a/c.ts", 22),
    () => fs.rmSync(path.join(root, "lib/a/b.ts")),
  ]) {
    change();
    seen.add(fingerprint(root, ["lib", "absent"]));
  }
  expect(seen.size).toBe(4);
});

test("tests and generated files do not", () => {
  write("lib/a.ts", 1);
  const before = fingerprint(root, ["lib"]);
  for (const file of ["lib/a.test.ts", "lib/testing/b.ts", "lib/db/generated/client.ts"]) write(file, 1);
  expect(fingerprint(root, ["lib"])).toBe(before);
});

test("an install is current when it has every required package at its locked version", () => {
  write("package-lock.json", { packages: { "": {}, a: { version: "2" }, b: { version: "1", optional: true } } });
  expect(isInstalled(root)).toBe(false);
  write("node_modules/.package-lock.json", { packages: { a: { version: "1" } } });
  expect(isInstalled(root)).toBe(false);
  write("node_modules/.package-lock.json", { packages: { a: { version: "2" } } });
  expect(isInstalled(root)).toBe(true);
});
