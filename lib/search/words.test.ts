import { expect, test } from "vitest";
import { wordsOf } from "./words";

test("a run of accents is cut before it is normalised", () => {
  expect(wordsOf(`cafe\u0301 x${"\u0316".repeat(5000)} end`)).toEqual(["café", `x${"\u0316".repeat(30)}`, "end"]);
});
