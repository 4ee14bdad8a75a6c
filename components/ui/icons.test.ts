import { readdirSync, readFileSync } from "node:fs";
import { icons } from "@iconify-json/lucide";
import { expect, test } from "vitest";

test("every icon that a page names exists, since a wrong name shows only as a filled square", () => {
  const sources = ["app", "components"].flatMap((folder) =>
    readdirSync(folder, { recursive: true })
      .filter((file) => file.endsWith(".tsx"))
      .map((file) => readFileSync(`${folder}/${file}`, "utf8")),
  );
  const named = sources.flatMap((source) => [...source.matchAll(/lucide--([\w-]+)/g)].map(([, name]) => name));
  expect(named).toContain("circle-dot");
  expect(named.filter((name) => !(name in icons.icons || name in icons.aliases))).toEqual([]);
});
