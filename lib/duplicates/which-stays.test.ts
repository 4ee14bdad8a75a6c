import { expect, test } from "vitest";
import { whichStays } from "./which-stays";

const report = (number, fields = {}) => ({ number, stateReason: null, confidential: false, ...fields });

test.each([
  ["the earlier", {}, report(1), 1],
  ["the earlier, which is this one", {}, report(9), 5],
  ["a later one that is fixed", {}, report(9, { stateReason: "fixed" }), 9],
  ["an earlier one that will not be fixed", {}, report(1, { stateReason: "wont-fix" }), 1],
  ["neither, beside an invalid one", {}, report(1, { stateReason: "invalid" }), undefined],
  ["neither, beside one that was not reproduced", {}, report(1, { stateReason: "not-reproducible" }), undefined],
  ["neither, beside a confidential fix", {}, report(1, { stateReason: "fixed", confidential: true }), undefined],
  ["the public one, which is this one", {}, report(1, { confidential: true }), 5],
  ["the public one, although it is later", { confidential: true }, report(9), 9],
  ["the earlier of two confidential ones", { confidential: true }, report(9, { confidential: true }), 5],
])("for #5 it is %s", (_, fields, match, expected) => {
  expect(whichStays(report(5, fields), match)?.number).toBe(expected);
});
