import { expect, test } from "vitest";
import { LIMITS } from "@/lib/limits";
import { mentionCandidates } from "./mentions";
import { renderMarkdown } from "./render-markdown";

const logins = new Set(["ada", "b.o_b-1"]);
const linked = (text: string) =>
  [...renderMarkdown(text, { logins }).matchAll(/<a href="\/issues[^>]*>(.*?)<\/a>/g)].map((match) => match[1]);

test("links an issue and a person", () => {
  expect(renderMarkdown("@Ada: see #12.", { logins })).toBe(
    '<p><a href="/issues?q=author%3Aada" class="mention">@Ada</a>: see <a href="/issues/12">#12</a>.</p>\n',
  );
});

test.each([
  ["(#1, #2/#3) **#4**", ["#1", "#2", "#3", "#4"]],
  ["Thanks @b.o_b-1. And @nobody", ["@b.o_b-1"]],
  ["cc @ada/@b.o_b-1", ["@ada", "@b.o_b-1"]],
  ["Fixed in fold() #7", ["#7"]],
  ["The line call void @ada(i32 1) #2 is new, see #9", ["#9"]],
  ["The top is #4 0x00005555 llvm::f() as in #5", ["#5"]],
])("links only the references in %j", (text, expected) => {
  expect(linked(text)).toEqual(expected);
});

test.each([
  "`#12 @ada`",
  "```\n#12 @ada\n```",
  "#3 0x00007f00aa11 in @ada",
  "Look at frame #3 and attributes #1",
  "It has #3 llvm::Value::getName() on top",
  "It dies on function '@ada' every time",
  "The store to ptr @ada is dropped",
  "We have @ada = global i32 0 there",
  "https://example.com/@ada/x#12 and example.com/#12",
  "me@ada.org, @ada/package and src/lib/repo#12",
  "[#12 @ada](https://example.com)",
  "\\#12 \\@ada &#35;12 #0 #12abc",
])("links nothing in %j", (text) => {
  expect(linked(text)).toEqual([]);
});

test("links no name unless logins are given", () => {
  expect(renderMarkdown("@ada")).toBe("<p>@ada</p>\n");
});

test("candidates are distinct, lower-cased and well-formed", () => {
  expect(mentionCandidates(`@Ada, @ada. \x1b[1m@bob-\x1b[0m me@example.com @-x @${"a".repeat(40)}`)).toEqual([
    "ada",
    "bob",
  ]);
});

test("candidates are capped, and IR does not use up the cap", () => {
  const names = Array.from({ length: 500 }, (_, index) => `@name${index}`);
  expect(mentionCandidates(names.join(" "))).toHaveLength(LIMITS.mentionsPerPost);
  expect(mentionCandidates(`${names.map((name) => `declare void ${name}()`).join("\n")}\n@ada`)).toEqual(["ada"]);
});
