import fc from "fast-check";
import { expect, test } from "vitest";
import { sparsePattern } from "./find-symbols";

test("the pattern leaves out the trigrams that many symbols hold", () => {
  expect(sparsePattern("winograd_kernel", ["blur_kernel", "scan_kernel"])).toBe("%winogra%");
  expect(sparsePattern("a_b_c", [])).toBe("%a\\_b\\_c%");
});

test("whatever the sample, the fragment matches its own pattern", () => {
  const word = fc.string({ unit: fc.constantFrom(..."abc1_é𝒳"), minLength: 4, maxLength: 40 });
  fc.assert(
    fc.property(word, fc.array(word), (fragment, sample) => {
      expect(fragment).toMatch(new RegExp(sparsePattern(fragment, sample).replaceAll("%", ".*")));
    }),
    { seed: 3 },
  );
});
