import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { dependencies } from "../package.json";

/** Next loads React, and the demangler is read as a file. */
const LOADED_OTHERWISE = ["gecko-profiler-demangle", "react", "react-dom"];

// Next bundles what the web app imports, so a package that only the web app uses is a development dependency.
test("the dependencies are what the built command line imports", () => {
  const dist = new URL("../dist/", import.meta.url);
  const imported = readdirSync(dist).flatMap((name) => {
    const imports = readFileSync(new URL(name, dist), "utf8").matchAll(
      /(?:^import |^(?:import .*|\}) from |\bimport\()"(?!node:)((?:@[\w.-]+\/)?\w[\w.-]*)/gm,
    );
    return Array.from(imports, ([, name]) => name);
  });
  expect(Object.keys(dependencies).sort()).toEqual([...new Set([...imported, ...LOADED_OTHERWISE])].sort());
});
