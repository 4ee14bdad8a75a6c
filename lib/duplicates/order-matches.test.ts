import { expect, test } from "vitest";
import { factsOfText } from "@/lib/facts/readings";
import { orderMatches } from "./order-matches";
import { buildProfile } from "./profile";

const profileOf = (text) => buildProfile(text.split("\n")[0], text, factsOfText(text));

function match(text, others) {
  const ours = profileOf(text);
  const candidates = others.map(profileOf).map(({ terms, crashes }, number) => ({
    number,
    profile: { keys: terms.map(({ key }) => key), weights: terms.map(({ weight }) => weight), crashes },
  }));
  const terms = ours.terms.map((term) => ({ ...term, rarity: 1 }));
  return orderMatches(terms, ours.crashes, candidates);
}

const order = (text, others) => match(text, others).map(({ candidate }) => candidate.number);
const GREEDY = "Greedy Register Allocator";
const dump = (name) => `Stack dump:\n0.\tRunning pass '${GREEDY}' on function '@${name}'`;
const segfault = (name) => `Segmentation fault in the greedy allocator\n${dump(name)}\nSegmentation fault`;

test("reasons name a pass as it is printed, and repeat neither it nor the signal", () => {
  const reasons = (text, other) => match(text, [other])[0].reasons;
  expect(reasons(segfault("blur_rows"), segfault("scan_tile"))).toEqual([`Similar crash in ${GREEDY}`]);
  expect(reasons(segfault("blur_rows"), segfault("blur_rows"))).toEqual([`Same failure in ${GREEDY} on blur_rows`]);
  const failure = (words) => `LLVM ERROR: ${words}\n${dump("k")}`;
  expect(reasons(failure("spill slot overlaps"), failure("split went backwards"))).toEqual([
    `Also fails in the pass ${GREEDY}`,
  ]);
});

test("several reports of one other crash leave room for the next suggestion", () => {
  const select = (name) => `LLVM ERROR: Cannot select: intrinsic %llvm.amdgcn.${name}`;
  expect(order(select("sdot2"), [select("sdot4"), select("sdot4"), select("sdot8")])).toEqual([0, 2, 1]);
  expect(order(select("sdot4"), [select("sdot4"), select("sdot8"), select("sdot4")])).toEqual([0, 2, 1]);
});

test("the type of the failing function is nothing in common", () => {
  const error = (words) => `$ llc a.ll\nerror: <unknown>:0:0: in function k void (ptr addrspace(1), i32): ${words}`;
  expect(order(error("dynamic alloca needs a frame"), [error("wrong synchronization scope")])).toEqual([]);
});

test("the wordings of a missing library function find each other, without a claim", () => {
  const [found] = match("$ llc a.ll\nerror: no libcall available for ftan", [
    "$ llc b.ll\nLLVM ERROR: unsupported library call operation",
  ]);
  expect(found).toMatchObject({ candidate: { number: 0 }, crash: null });
  expect(found.reasons).toEqual(["Related failure: Missing library function"]);
});
