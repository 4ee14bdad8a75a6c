import { expect, test } from "vitest";
import { LIMITS } from "../limits";
import { crashLog } from "../testing/crash-log";
import { readContents } from "./read-contents";

test("a plain log is read to its end, past the cap for unpacked files", async () => {
  const line = "Building object 64 of 128 here.\n";
  const end = `export KEY=ghp_${"Zq7".repeat(12)}\n${crashLog()}`;
  const bytes = Buffer.concat([Buffer.alloc(LIMITS.archiveFileBytes, line), Buffer.from(end)]);
  expect(await readContents("build.log", bytes, bytes.length)).toMatchObject({
    secrets: ["GitHub token"],
    cutShort: null,
    files: [
      { analysis: { targets: ["gfx942"], evidence: { message: { line: LIMITS.archiveFileBytes / line.length + 2 } } } },
    ],
  });
});

test("a file that was loaded in part says so", async () => {
  const { cutShort } = await readContents("build.log", Buffer.alloc(2048, "a"), 2049);
  expect(cutShort).toBe("build.log: Only its first 2 KB were read.");
});
