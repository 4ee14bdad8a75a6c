import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { analyze } from "@/lib/analysis/analyze";
import manifest from "./cases/manifest.json";
import { compile } from "./compile";
import { compilersForTests } from "./testing";

const { all, skipReason } = await compilersForTests("the manifest's outcomes");
const withoutAddresses = (line) => line.replace(/0x[\da-f]+/g, "0x").replace(/^.*?error: (?:\S*llc\S*: )?/, "");

describe.skipIf(skipReason)("the manifest", () => {
  const rows = manifest.reproducers.flatMap((entry) =>
    all
      .filter(({ llvmMajor, tools }) => entry.results[llvmMajor] && tools.includes(entry.tool))
      .map((toolchain) => ({ ...entry, toolchain, cells: Object.entries(entry.results[toolchain.llvmMajor]) })),
  );

  test.each(rows)("$file ($bug) on $toolchain.name", async ({ file: name, tool, args, toolchain, cells }) => {
    const file = { name, bytes: readFileSync(new URL(`cases/${name}`, import.meta.url)) };
    for (const [target, { outcome, error }] of cells) {
      const result = await compile(toolchain, { tool, args, target, file, neighbours: [] }, { hidden: [] });
      expect(result.outcome, `${target}\n${result.output}`).toBe(outcome);
      if (outcome !== "fails") continue;
      expect(analyze(result.output).crashes).not.toEqual([]);
      if (error) expect(withoutAddresses(result.summary)).toBe(withoutAddresses(error));
    }
  });
});
