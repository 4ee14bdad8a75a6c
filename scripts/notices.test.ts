import fs from "node:fs";
import path from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { makeTemporaryFolder, removeFolder } from "../lib/testing/temporary-folder";
import { collectNotices } from "./notices.js";

let root: string;

beforeEach(() => {
  root = makeTemporaryFolder();
});
afterEach(() => removeFolder(root));

function noticesOf(locked: Record<string, object>, files: Record<string, string>) {
  const packages = Object.entries(locked).map(([name, entry]) => [
    `node_modules/${name}`,
    { version: "1.0.0", license: "MIT", ...entry },
  ]);
  fs.writeFileSync(path.join(root, "package-lock.json"), JSON.stringify({ packages: Object.fromEntries(packages) }));
  for (const [name, text] of Object.entries(files)) {
    const file = path.join(root, "node_modules", name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, text);
  }
  return collectNotices(root);
}

test("a text stands once, under every package that has it", () => {
  const notices = noticesOf(
    { a: { dev: true }, "a/node_modules/@b/c": {} },
    { "a/LICENSE": "Terms", "a/node_modules/@b/c/licence.md": "Terms\n" },
  );
  expect(notices).toContain("=\na 1.0.0 (MIT): LICENSE\n@b/c 1.0.0 (MIT): licence.md\n\nTerms\n");
});

test("a package with no licence file gives its README's section, or else its author", () => {
  const notices = noticesOf(
    { a: {}, b: {} },
    {
      "a/README.md": "# Usage\n## License\nTerms",
      "b/package.json": '{ "author": { "name": "Ada" } }',
      "b/vendor/c/NOTICE": "Other terms",
    },
  );
  expect(notices).toContain("a 1.0.0 (MIT): README.md\n\n## License\nTerms\n");
  expect(notices).toContain("Author: Ada");
  expect(notices).toContain("b 1.0.0 (MIT): vendor/c/NOTICE\n\nOther terms\n");
});

test("code, binaries for one platform and absent packages are left out", () => {
  const notices = noticesOf(
    { a: {}, binary: { os: ["linux"] }, absent: { optional: true } },
    { "a/LICENSE": "Terms", "a/licenses/index.js": "unwanted", "binary/LICENSE": "unwanted" },
  );
  expect(notices).not.toMatch(/unwanted|absent/);
});
