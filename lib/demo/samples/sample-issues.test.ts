import { expect, test } from "vitest";
import { renderMarkdown } from "../../markdown/render-markdown";
import { SAMPLE_ISSUES } from "./sample-issues";

const titles = SAMPLE_ISSUES.map((issue) => issue.title);

test("titles are distinct, since duplicates are named by them", () => {
  expect(new Set(titles).size).toBe(titles.length);
});

test("a duplicate comes after its original", () => {
  const duplicates = SAMPLE_ISSUES.filter((issue) => issue.closed?.reason === "duplicate");
  expect(duplicates).not.toEqual([]);
  for (const { title, closed } of duplicates) {
    expect(titles.slice(0, titles.indexOf(title))).toContain(closed?.duplicateOfTitle);
  }
});

test("no sample links to an issue number or leaves a frame outside a code block", () => {
  for (const { body, comments = [] } of SAMPLE_ISSUES) {
    for (const text of [body, ...comments.map((comment) => comment.body)]) {
      expect(renderMarkdown(text).replace(/<pre[\s\S]*?<\/pre>/g, "")).not.toMatch(
        /href="\/issues\/|0x0000|Stack dump/,
      );
    }
  }
});
