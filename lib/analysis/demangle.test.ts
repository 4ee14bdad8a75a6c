import { expect, test } from "vitest";
import { demangle } from "./demangle";

test.each([
  ["_Z5saxpyfPfS_", "saxpy(float, float*, float*)"],
  ["__device_stub__Z5saxpyfPfS_", "saxpy(float, float*, float*)"],
  ["__ZN4llvm5Value4dumpEv", "llvm::Value::dump()"],
])("demangles %s", (symbol, name) => {
  expect(demangle(symbol)).toBe(name);
});

test.each(["main", "_start", "_Znot_mangled", "_Zé", "", `_Z1f${"P".repeat(7_000)}i`])(
  "returns what it cannot read (%#)",
  (symbol) => {
    expect(demangle(symbol)).toBe(symbol);
    expect(demangle("_Z1fv")).toBe("f()");
  },
);
