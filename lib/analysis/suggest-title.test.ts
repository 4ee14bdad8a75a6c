import { expect, test } from "vitest";
import { analyze } from "./analyze";
import { suggestTitle } from "./suggest-title";

const title = (facts) => suggestTitle({ ...analyze(""), ...facts });

test.each([
  [
    { kind: "assertion", message: 'a == b && "Wrong operand type!"', pass: "SROA", targets: ["gfx942"] },
    'Assertion "Wrong operand type!" in SROA on gfx942',
  ],
  [
    { kind: "fatal-error", message: "Cannot select: 0x55c81e2b73d8: f64 = fsin 0x55c81e2b7400" },
    "Cannot select fsin (f64)",
  ],
  [
    { kind: "signal", message: "Segmentation fault", tool: "llc", topFrame: "llvm::LiveRange::join" },
    "llc segfaults in LiveRange::join",
  ],
  [{ symptom: "slow", targets: ["gfx942"] }, null],
])("%j", (facts, expected) => {
  expect(title(facts)).toBe(expected);
});

test("a long message gives way to the pass and the GPU", () => {
  const long = title({
    kind: "diagnostic",
    message: "word ".repeat(90),
    pass: "SI Fold Operands",
    targets: ["gfx90a"],
  });
  expect(long).toMatch(/… in SI Fold Operands on gfx90a$/);
  expect(long.length).toBeLessThanOrEqual(120);
});
