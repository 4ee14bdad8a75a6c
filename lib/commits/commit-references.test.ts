import { expect, test } from "vitest";
import { type CommitReference, commitReferences } from "./commit-references";

const origins = { tracker: "https://bugs.example.com", github: "https://github.com" };

test.each<[string, [CommitReference["place"], number, boolean][]]>([
  [
    "Fixes #12, #13",
    [
      ["bare", 12, true],
      ["bare", 13, false],
    ],
  ],
  ["Spill less\r\n\r\nRESOLVED: LLVM/llvm-project#7.", [[{ repo: "llvm/llvm-project" }, 7, true]]],
  ["closes https://github.com/a/b/issues/3", [[{ repo: "a/b" }, 3, true]]],
  [
    "fix https://bugs.example.com/issues/4 and see icebox#5",
    [
      ["tracker", 4, true],
      ["tracker", 5, false],
    ],
  ],
  ["Fixes https://elsewhere.example/issues/4, fixes https://elsewhere.example/a/b/issues/4", []],
  ["prefix #2", [["bare", 2, false]]],
  ['Revert "Fixes icebox#2"', [["tracker", 2, false]]],
  [" #1 0x000055d0 llvm::foo\nattributes #2 = { nounwind }\ncolour #12ab34", []],
])("%j", (message, expected) => {
  expect(commitReferences(message, origins).map(({ place, number, closes }) => [place, number, closes])).toEqual(
    expected,
  );
});
