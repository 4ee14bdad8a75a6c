import { expect, test } from "vitest";
import { replaceSpan } from "@/lib/search/edit-query";
import { completionsFor, typingAt } from "./completions";

const VALUES = [{ value: "gfx942", note: "MI300A, MI300X" }, { value: "6.2" }, { value: "Greedy Register Allocator" }];

/** The query after its first completion; the caret is at "|", or at the end. */
function complete(typed) {
  const query = typed.replace("|", "");
  const typing = typingAt(query, typed.includes("|") ? typed.indexOf("|") : typed.length);
  const [first] = typing ? completionsFor(typing, VALUES) : [];
  return first ? replaceSpan(query, first.span, first.insert) : null;
}

test.each([
  ["is:open tar", "is:open target:"],
  ["(-fixed-", "(-fixed-in:"],
  ["target:mi300", "target:gfx942 "],
  ["-target:gfx90a,gfx", "-target:gfx90a,gfx942 "],
  ["rocm:>=6", "rocm:>=6.2 "],
  ["rocm:5.7..6", "rocm:5.7..6.2 "],
  ['pass:"greedy reg', 'pass:"Greedy Register Allocator" '],
  ["pass:gree| is:open", 'pass:"Greedy Register Allocator"  is:open'],
  ["target:gfx942", null],
  ["tar|get", null],
  ['"cannot ta', null],
  ["llvm::Gre", null],
  ["spill", null],
])("%s completes to %s", (typed, expected) => {
  expect(complete(typed)).toBe(expected);
});
