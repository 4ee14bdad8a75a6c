import { expect, test } from "vitest";
import {
  describeTarget,
  knownFamilies,
  knownTargets,
  resolveTargets,
  targetsOfBareWord,
  targetsOfFamily,
} from "./targets";

test.each([
  ["GFX90A:sramecc+:xnack-", ["gfx90a"]],
  ["gfx906+xnack", ["gfx906"]],
  ["gfx11-generic", ["gfx11-generic"]],
  ["gfx1450", ["gfx1450"]],
  ["gfx120X", ["gfx1200", "gfx1201"]],
  ["compute_90a", ["sm_90a"]],
  ["Fiji", ["gfx803"]],
  ["AMD Instinct MI300X", ["gfx942"]],
  ["7900xtx", ["gfx1100"]],
  ["RX 7700S", ["gfx1102"]],
  ["RX 7700 XT", ["gfx1101"]],
  ["H100", ["sm_90"]],
  ["gfx11", []],
  ["vega", []],
  ["constructor", []],
  ["", []],
])("resolveTargets(%j)", (name, ids) => {
  expect(resolveTargets(name)).toEqual(ids);
});

test("every listed product resolves to its own processor", () => {
  for (const id of knownTargets()) {
    for (const product of describeTarget(id).products)
      expect(resolveTargets(product), product).toEqual([id.replace(/(?<=^sm_\d+)[af]$/, "")]);
  }
});

test("a bare word counts only when it can be nothing else", () => {
  expect(["gfx942", "sm_90a", "MI300X", "fiji", "t4", "v100", "780M", "mi8"].flatMap(targetsOfBareWord)).toEqual([
    "gfx942",
    "sm_90a",
    "gfx942",
  ]);
});

test("families", () => {
  expect(targetsOfFamily("cdna3")).toEqual(["gfx940", "gfx941", "gfx942"]);
  expect(targetsOfFamily("Hopper")).toEqual(["sm_90", "sm_90a"]);
  expect(targetsOfFamily("GCN4")).toEqual(["gfx803"]);
  expect(knownFamilies().filter((family) => targetsOfFamily(family).length === 0)).toEqual([]);
  expect(describeTarget("gfx1450")).toEqual({ family: null, products: [] });
});
